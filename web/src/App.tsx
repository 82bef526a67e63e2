import type { VNode } from "preact";
import { LocationProvider, Route, Router, useLocation } from "preact-iso";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";

import { useGames } from "./api/games";
import { useLatest } from "./api/hooks";
import { ArenaPage } from "./arena/ArenaPage";
import { lazily } from "./butler/lazily";
import { DuelPage } from "./duel/DuelPage";
import { NewDuelPage } from "./duel/NewDuelPage";
import { Footer, Header } from "./Header";
import { HomePage } from "./home/HomePage";
import { MatchPage } from "./match/MatchPage";
import { OrderPage } from "./order/OrderPage";
import { LeaderboardPage } from "./ranking/LeaderboardPage";
import { PlayerPage } from "./ranking/PlayerPage";
import { TournamentPage } from "./tournament/TournamentPage";
import { TournamentsPage } from "./tournament/TournamentsPage";
import { Notice } from "./ui/Notice";
import { Page } from "./ui/Page";
import { Await, Empty, NeedsReload } from "./ui/states";
import { me, tokenWasRefused } from "./visitor/identity";
import { t } from "./visitor/language";
import { SignIn, signInIsOpen } from "./visitor/SignIn";
import { useVisitor } from "./visitor/useVisitor";

// The links that the router follows without a load. The server has its own list of the pages, so that each can be
// opened directly: see internal/api/page_files.go.
const pages = /^\/($|\?|(order|duel|arena|match|leaderboard|player|tournament|eat|meet|weekend|memory|places)\b)/;

const EatPage = lazily("EatPage");
const MeetPage = lazily("MeetPage");
const GroupPage = lazily("GroupPage");
const WeekendPage = lazily("WeekendPage");
const MemoryPage = lazily("MemoryPage");
const PlacesPage = lazily("PlacesPage");

export function App(): VNode {
  const main = useRef<HTMLElement>(null);
  const visitor = useVisitor();
  useGames();
  return (
    <LocationProvider scope={pages}>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        {t("Skip to the content", "跳到正文")}
      </button>
      <Header />
      <main ref={main} tabIndex={-1}>
        {tokenWasRefused.value && (
          <Notice tone="warn">
            {t("Your token is no longer valid, so this is the public view.", "你的令牌已失效，现在是公开视角。")}
          </Notice>
        )}
        <Await of={{ ...visitor, value: me.value }}>
          {() => <Routes onChange={() => main.current?.focus({ preventScroll: true })} />}
        </Await>
      </main>
      <Footer />
      {signInIsOpen.value && <SignIn />}
    </LocationProvider>
  );
}

function Routes({ onChange }: { onChange: () => void }): VNode {
  const [crash, recover] = useErrorBoundary((error) => console.error(error));
  const { url } = useLocation();
  const latestRecover = useLatest(recover);
  useEffect(() => latestRecover.current(), [url, latestRecover]);
  const path = useRef(location.pathname);
  if (crash) return <NeedsReload>{t("This page failed to draw.", "页面显示出错。")}</NeedsReload>;
  const moved = (): void => {
    if (path.current !== location.pathname) onChange();
    path.current = location.pathname;
  };
  return (
    <Router onRouteChange={moved}>
      <Route path="/" component={HomePage} />
      <Route path="/order" component={OrderPage} />
      <Route path="/duel" component={NewDuelPage} />
      <Route path="/duel/:id" component={DuelPage} />
      <Route path="/arena" component={ArenaPage} />
      <Route path="/monitor" component={ArenaPage} />
      <Route path="/match/:id" component={MatchPage} />
      <Route path="/leaderboard/:game?" component={LeaderboardPage} />
      <Route path="/player/:name" component={PlayerPage} />
      <Route path="/tournament" component={TournamentsPage} />
      <Route path="/tournament/:id" component={TournamentPage} />
      <Route path="/eat" component={EatPage} />
      <Route path="/meet" component={MeetPage} />
      <Route path="/meet/:id" component={GroupPage} />
      <Route path="/weekend" component={WeekendPage} />
      <Route path="/memory" component={MemoryPage} />
      <Route path="/places" component={PlacesPage} />
      <Route default component={NoSuchPage} />
    </Router>
  );
}

function NoSuchPage(): VNode {
  return (
    <Page title={t("No such page", "没有这个页面")}>
      <Empty icon="warning">
        <p>{t("The address may be mistyped, or cut short.", "地址可能写错了，或者不完整。")}</p>
        <a class="button" href="/">
          {t("Go home", "回到首页")}
        </a>
      </Empty>
    </Page>
  );
}
