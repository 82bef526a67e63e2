import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Loading, NeedsReload } from "../ui/states";
import { t } from "../visitor/language";
import type * as pages from "./pages";

const loaded = signal<typeof pages>();

/** One of the butler's pages, whose code is fetched when the first of them is opened. */
export function lazily(name: keyof typeof pages): FunctionComponent<{ id: string }> {
  return function Lazy(props) {
    const [failed, setFailed] = useState(false);
    useEffect(() => {
      import("./pages").then((all) => (loaded.value = all)).catch(() => setFailed(true));
    }, []);
    const Page = loaded.value?.[name];
    if (Page) return <Page {...props} />;
    if (!failed) return <Loading />;
    // A browser remembers a failed import, and a newer server has other files, so only a reload helps.
    return <NeedsReload>{t("This page could not be loaded.", "页面没能加载出来。")}</NeedsReload>;
  };
}
