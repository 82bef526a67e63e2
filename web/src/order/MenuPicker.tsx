import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../api/client";
import { useLoad } from "../api/hooks";
import type { MenuInfo } from "../api/schema";
import { StoreDialog } from "../store/StoreDialog";
import { Select, type Choice } from "../ui/fields";
import { say, t } from "../visitor/language";

export function MenuPicker({ value, onChange }: { value: string; onChange: (id: string) => void }): VNode {
  const [searching, setSearching] = useState(false);
  const menus = useLoad([value], (signal) => body(api.GET("/api/v1/menus", { params: { query: { limit: 100 } }, signal }))).value
    ?.items;
  const namesake = ({ id, name }: MenuInfo): boolean =>
    !!menus?.some((other) => other.id !== id && say(other.name) === say(name));
  const choices = menus?.map((menu): Choice<string> => [
    menu.id,
    [say(menu.name), menu.fetched ? menu.as_of?.replace("T", " ") : namesake(menu) && menu.id.slice(0, 6)]
      .filter(Boolean)
      .join(" · "),
  ]);
  return (
    <div class="with-button">
      <Select label={t("Menu", "菜单")} name="menu" value={value} choices={choices ?? []} onChange={onChange} />
      <button type="button" name="store" onClick={() => setSearching(true)}>
        {t("Real store", "真实门店")}
      </button>
      {searching && <StoreDialog onFetched={onChange} onClose={() => setSearching(false)} />}
    </div>
  );
}
