import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../api/client";
import { useAction } from "../api/hooks";
import { usePaged } from "../api/paged";
import type { Field, Place, PlaceSet } from "../api/schema";
import { Confirm } from "../ui/Confirm";
import { Form, Select, Submit, TextField } from "../ui/fields";
import { dataAddressOf } from "../ui/files";
import { yuan } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Card } from "../ui/Page";
import { Await, AwaitList, Empty, Failed } from "../ui/states";
import { isOperator } from "../visitor/identity";
import { count, joined, say, t } from "../visitor/language";
import { ButlerPage } from "./ButlerPage";
import { chosenPlaces } from "./kept";
import { useVocabulary } from "./needs";
import { placeName, PlacesPicker, placesName, usePlaces, type Places } from "./places";
import { Texts } from "./Texts";

export function PlacesPage(): VNode {
  const places = usePlaces();
  return (
    <ButlerPage
      title={t("Places", "地点")}
      lead={t(
        "What the butler chooses among. What the data does not say is shown as unknown.",
        "管家从这些地点里挑选。数据里没有的信息一律显示为未知。",
      )}
    >
      <div class="columns">
        <div>
          <Await of={places}>{(loaded) => <Browse places={loaded} onChange={places.reload} />}</Await>
        </div>
        <Import onImported={places.reload} />
      </div>
    </ButlerPage>
  );
}

/** What the butler takes a place to be, in the visitor's language, or else its file's own words. */
function kindOf({ cuisines = [], activities = [], category }: Place, vocabulary: Field[]): string | undefined {
  const named = (kind: string, ids: string[]): string[] => {
    const terms = vocabulary.find((field) => field.kind === kind)?.terms ?? [];
    return ids.flatMap((id) => terms.filter((term) => term.id === id).map((term) => say(term.label)));
  };
  return joined([...named("cuisine_like", cuisines), ...named("activity_like", activities)]) || category;
}

function Browse({ places, onChange }: { places: Places; onChange: () => void }): VNode {
  const { id, origin } = places.chosen;
  const vocabulary = useVocabulary();
  const [q, setQ] = useState("");
  const [deleting, setDeleting] = useState(false);
  const found = usePaged([id, q], 12, async (page, signal) => {
    const answer = await body(api.GET("/api/v1/places/{id}", { params: { path: { id }, query: { ...page, q } }, signal }));
    return { items: answer.places, next_offset: answer.more ? page.offset + page.limit : undefined };
  });
  const erase = (): Promise<void> => api.DELETE("/api/v1/places/{id}", { params: { path: { id } } }).then(onChange);
  return (
    <Card
      title={`${placesName(places.chosen)} · ${count(places.chosen.count, "place", "个地点")}`}
      class="place-list"
      aside={
        isOperator() &&
        origin !== "fictional" && (
          <button type="button" class="small danger" onClick={() => setDeleting(true)}>
            {t("Delete", "删除")}
          </button>
        )
      }
    >
      <PlacesPicker places={places} />
      <TextField label={t("Search", "搜索")} name="q" value={q} onChange={setQ} maxLength={100} />
      <AwaitList of={found} empty={<Empty icon="pin">{t("No place matches.", "没有匹配的地点。")}</Empty>}>
        {(items) => (
          <ul class="list">
            {items.map((place) => (
              <li key={place.id} class="list-row">
                <div>
                  <strong>{placeName(place)}</strong>
                  <p class="hint">{[kindOf(place, vocabulary), place.address].filter(Boolean).join(" · ")}</p>
                  <p class="hint">{place.opening_hours ?? t("hours unknown", "营业时间未知")}</p>
                </div>
                <span class="hint number price">
                  {place.price_fen === undefined
                    ? t("price unknown", "价格未知")
                    : t(`${yuan(place.price_fen)} a head`, `人均 ${yuan(place.price_fen)}`)}
                </span>
              </li>
            ))}
          </ul>
        )}
      </AwaitList>
      {deleting && (
        <Confirm
          question={t(`Delete ${placesName(places.chosen)}?`, `删除“${placesName(places.chosen)}”？`)}
          act={erase}
          onClose={() => setDeleting(false)}
        />
      )}
    </Card>
  );
}

function Import({ onImported }: { onImported: () => void }): VNode {
  const [file, setFile] = useState<File>();
  const [name, setName] = useState("");
  const [datum, setDatum] = useState("");
  const [imported, setImported] = useState<PlaceSet>();
  const fileName = file?.name.replace(/\.\w+$/, "") ?? "";
  const send = useAction(async () => {
    setImported(undefined);
    if (!file) return;
    const content = (await dataAddressOf(file)).split(";base64,")[1];
    const set = await body(
      api.POST("/api/v1/places", {
        body: { name: name.trim() || fileName, file: content, datum: datum || undefined },
      }),
    );
    chosenPlaces.value = set.id;
    setImported(set);
    onImported();
  });
  return (
    <Card title={t("Import real places", "导入真实地点")}>
      <p class="hint">
        {t(
          "CSV or .xlsx with Chinese or English headers, or Overpass JSON. The plainest table has ",
          "支持中英文表头的 CSV、.xlsx，或 Overpass JSON。最简单的表头：",
        )}
        <code>name,lat,lon,price,cuisine,opening_hours</code>
      </p>
      {isOperator() ? (
        <Form name="import" onSubmit={send.run}>
          <label class="field">
            <span>{t("File", "文件")}</span>
            <input
              type="file"
              required
              accept=".csv,.tsv,.txt,.xlsx,.json"
              onChange={(e) => setFile(e.currentTarget.files?.[0])}
            />
          </label>
          <TextField label={t("A name for them", "名称")} name="set" placeholder={fileName} value={name} onChange={setName} />
          <Select
            label={t("Its coordinates are from", "坐标来源")}
            name="datum"
            value={datum}
            choices={[
              ["", t("As the file says, or GPS", "按文件所写，默认 GPS")],
              ["gcj02", t("Amap or Tencent (GCJ-02)", "高德、腾讯（GCJ-02）")],
              ["bd09", t("Baidu (BD-09)", "百度（BD-09）")],
            ]}
            onChange={setDatum}
          />
          <Submit busy={send.busy}>{t("Import", "导入")}</Submit>
          <Failed failure={send.failure} />
          {imported && (
            <Notice tone="good">
              {t(`Imported ${count(imported.count, "place", "")}.`, `已导入 ${imported.count} 个地点。`)}
            </Notice>
          )}
          <Texts of={imported?.notes ?? []} class="hint" />
        </Form>
      ) : (
        <p>
          {t(
            "Only the operator imports places. If that is you, open the link that the server printed when it started.",
            "只有管理员能导入地点。如果你就是管理员，请打开服务启动时打印的链接。",
          )}
        </p>
      )}
    </Card>
  );
}
