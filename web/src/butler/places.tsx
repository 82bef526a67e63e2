import type { VNode } from "preact";
import { useLocation } from "preact-iso";

import { api, body } from "../api/client";
import { useLoad, type Loaded } from "../api/hooks";
import type { Place, PlaceSet, Text } from "../api/schema";
import { Select } from "../ui/fields";
import { say, t } from "../visitor/language";
import { chosenPlaces } from "./kept";

export interface Places {
  all: PlaceSet[];
  chosen: PlaceSet;
}

export function usePlaces(): Loaded<Places> {
  const loaded = useLoad([], (signal) => body(api.GET("/api/v1/places", { signal })));
  const all = loaded.value?.items ?? [];
  const chosen = all.find((set) => set.id === chosenPlaces.value) ?? all.find((set) => set.default) ?? all[0];
  return { ...loaded, value: chosen && { all, chosen } };
}

/** Real places are taken to be where the visitor is. The fictional district keeps the server's clock. */
export function whereabouts({ id, origin }: PlaceSet): { places: string; timezone?: string } {
  return { places: id, timezone: origin === "fictional" ? undefined : Intl.DateTimeFormat().resolvedOptions().timeZone };
}

export function placesName(set: PlaceSet): string {
  return set.origin === "fictional" ? t("A fictional district", "虚构街区") : set.name;
}

export function placeName(place: Place): string {
  return t(place.name_en || place.name, place.name);
}

export function PlacesPicker({ places: { all, chosen } }: { places: Places }): VNode {
  const { path } = useLocation();
  return (
    <>
      {all.length > 1 && (
        <Select
          label={t("Among", "选择范围")}
          name="places"
          value={chosen.id}
          choices={all.map((set) => [set.id, placesName(set)])}
          onChange={(id) => (chosenPlaces.value = id)}
        />
      )}
      <Source of={chosen} />
      {all.every((set) => set.origin === "fictional") && path !== "/places" && (
        <a class="hint" href="/places">
          {t("Use real places instead", "换成真实地点")}
        </a>
      )}
    </>
  );
}

/** Says where places came from. It goes wherever they do. */
export function Source({ of: { source, origin } }: { of: { source: Text; origin?: string } }): VNode {
  return <p class={origin === "fictional" ? "badge warn source" : "hint source"}>{say(source)}</p>;
}
