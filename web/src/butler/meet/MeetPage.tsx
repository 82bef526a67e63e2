import type { VNode } from "preact";
import { useLocation } from "preact-iso";

import { api, body } from "../../api/client";
import type { Setup } from "../../api/schema";
import { Icon } from "../../ui/Icon";
import { Card } from "../../ui/Page";
import { Await, Empty } from "../../ui/states";
import { say, t } from "../../visitor/language";
import { ButlerPage } from "../ButlerPage";
import { keepMembership, memberships } from "../kept";
import { PlacesPicker, usePlaces, whereabouts, type Places } from "../places";
import { SetupForm } from "./SetupForm";
import { tomorrowEvening } from "./times";

export function MeetPage(): VNode {
  return (
    <ButlerPage
      title={t("Where shall we meet?", "多人约饭")}
      lead={t(
        "Send one link. Everyone says what they need, and no place is offered that breaks anyone's must.",
        "发一个链接，大家各自说要求。违反任何人底线的店都不会被推荐。",
      )}
    >
      <div class="columns even">
        <Await of={usePlaces()}>{(places) => <NewGroup places={places} />}</Await>
        <Card title={t("Your groups", "我的约饭")}>
          {memberships.value.size ? (
            <ul class="list">
              {[...memberships.value].map(([id, { title }]) => (
                <li key={id}>
                  <a class="list-row" href={`/meet/${id}`}>
                    <div>
                      <strong class="clipped">{title ?? id}</strong>
                    </div>
                    <Icon name="forward" />
                  </a>
                </li>
              ))}
            </ul>
          ) : (
            <Empty icon="person">
              {t("Groups that you start or join in this browser appear here.", "在这个浏览器里发起或参加的约饭会出现在这里。")}
            </Empty>
          )}
        </Card>
      </div>
    </ButlerPage>
  );
}

function NewGroup({ places }: { places: Places }): VNode {
  const { route } = useLocation();
  const open = async (setup: Setup): Promise<void> => {
    const { token, invitation, group } = await body(
      api.POST("/api/v1/groups", { body: { ...setup, ...whereabouts(places.chosen) } }),
    );
    keepMembership(group.id, { token, own: true, invitation, title: say(group.title) });
    route(`/meet/${group.id}`);
  };
  return (
    <Card title={t("Start a group", "发起约饭")}>
      <PlacesPicker places={places} />
      <SetupForm initial={{ when: tomorrowEvening() }} label={t("Get the invitation", "生成邀请")} onSubmit={open} />
    </Card>
  );
}
