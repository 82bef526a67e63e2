import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../api/client";
import { useAction, useLoad } from "../api/hooks";
import type { Fetch, Restaurant, Where } from "../api/schema";
import { Form, Segments, Select, Submit, TextField } from "../ui/fields";
import { Await, Failed } from "../ui/states";
import { t } from "../visitor/language";

type Channel = Fetch["channel"];

export function StoreSearch({ onChoose }: { onChoose: (where: Where) => void }): VNode {
  const [channel, setChannel] = useState<Channel>("pickup");
  const [city, setCity] = useState("");
  const [keyword, setKeyword] = useState("");
  const [address, setAddress] = useState<string>();
  const [at, setAt] = useState("");
  const [found, setFound] = useState<{ channel: Channel; stores: Restaurant[] }>();
  const delivered = channel === "delivery";
  const addresses = useLoad([delivered], async (signal) =>
    delivered ? (await body(api.GET("/api/v1/live/addresses", { signal }))).items : [],
  );
  const search = useAction(async () => {
    const query = delivered ? { channel, address: address ?? addresses.value?.[0]?.id } : { channel, city, keyword };
    setFound({ channel, stores: (await body(api.GET("/api/v1/live/stores", { params: { query } }))).items });
  });

  return (
    <Form name="stores" onSubmit={search.run}>
      <Segments<Channel>
        label={t("How you get it", "取餐方式")}
        name="channel"
        value={channel}
        choices={[
          ["pickup", t("Pick up", "到店")],
          ["drive-through", t("Drive-through", "得来速")],
          ["delivery", t("Delivery", "外送")],
        ]}
        onChange={setChannel}
      />
      <div class="fields">
        {delivered ? (
          <Await of={addresses}>
            {(all) => (
              <Select
                label={t("Saved address", "已保存的地址")}
                name="address"
                value={address ?? all[0]?.id ?? ""}
                choices={all.map((a) => [a.id, a.text])}
                onChange={setAddress}
              />
            )}
          </Await>
        ) : (
          <>
            <TextField
              label={t("City, in Chinese", "城市")}
              name="city"
              placeholder="上海"
              required
              value={city}
              onChange={setCity}
            />
            <TextField
              label={t("Street or building", "街道、车站或大楼")}
              name="keyword"
              required
              value={keyword}
              onChange={setKeyword}
            />
          </>
        )}
        <TextField label={t("Time, if not now", "时间（默认现在）")} name="at" placeholder="12:30" value={at} onChange={setAt} />
      </div>
      <Submit busy={search.busy}>{t("Find stores", "查找门店")}</Submit>
      <Failed failure={search.failure} />
      {found?.channel === channel && (
        <ul class="list stores">
          {!found.stores.length && <li class="muted">{t("No store was found.", "没有找到门店。")}</li>}
          {found.stores.map((store) => (
            <li key={store.code} class="list-row">
              <div>
                <strong>
                  {store.name} {!store.open && <span class="badge warn">{t("Closed", "未营业")}</span>}
                </strong>
                <p class="hint">
                  {[store.address, store.hours, store.distance_m !== undefined && `${store.distance_m} m`]
                    .filter(Boolean)
                    .join(" · ")}
                </p>
              </div>
              <button
                type="button"
                class="small"
                value={store.code}
                onClick={() => onChoose({ store: store.code, channel, be_code: store.be_code, at: at || undefined })}
              >
                {t("Fetch its menu", "获取菜单")}
              </button>
            </li>
          ))}
        </ul>
      )}
    </Form>
  );
}
