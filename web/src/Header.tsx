import type { VNode } from "preact";
import { useLocation } from "preact-iso";

import { Icon, type IconName } from "./ui/Icon";
import logo from "./ui/logo.svg";
import { isOperator, me } from "./visitor/identity";
import { switchLanguage, t } from "./visitor/language";
import { signInIsOpen } from "./visitor/SignIn";
import { isDark, switchTheme } from "./visitor/theme";

interface Section {
  href: string;
  label: string;
  icon: IconName;
  paths: RegExp;
}

function sections(): Section[] {
  return [
    { href: "/order", label: t("Order", "点餐"), icon: "bowl", paths: /^\/order/ },
    { href: "/eat", label: t("Butler", "管家"), icon: "pin", paths: /^\/(eat|meet|weekend|memory|places)/ },
    { href: "/duel", label: t("Duel", "对决"), icon: "swords", paths: /^\/duel/ },
    { href: "/arena", label: t("Arena", "竞技场"), icon: "grid", paths: /^\/(arena|monitor|match)/ },
    { href: "/tournament", label: t("Tournaments", "锦标赛"), icon: "cup", paths: /^\/tournament/ },
    { href: "/leaderboard", label: t("Leaderboard", "排行榜"), icon: "bars", paths: /^\/(leaderboard|player)/ },
  ];
}

export function Header(): VNode {
  const { path } = useLocation();
  const who = isOperator() ? t("Operator", "管理员") : (me.value?.player?.name ?? t("Sign in", "登录"));
  return (
    <header class="masthead">
      <div>
        <a class="brand" href="/">
          <img src={logo} alt="" width={28} height={28} />
          Fairtable
        </a>
        <nav aria-label={t("Sections", "栏目")}>
          {sections().map(({ href, label, icon, paths }) => (
            <a key={href} href={href} aria-current={paths.test(path) ? "page" : undefined}>
              <Icon name={icon} />
              {label}
            </a>
          ))}
        </nav>
        <button
          type="button"
          name="language"
          class="quiet square"
          lang={t("zh", "en")}
          aria-label={t("切换到中文", "Switch to English")}
          onClick={switchLanguage}
        >
          {t("中", "EN")}
        </button>
        <button
          type="button"
          name="theme"
          class="quiet square"
          aria-label={isDark.value ? t("Use the light theme", "切换到浅色") : t("Use the dark theme", "切换到深色")}
          onClick={switchTheme}
        >
          <Icon name={isDark.value ? "sun" : "moon"} />
        </button>
        <button type="button" name="visitor" class="small visitor" onClick={() => (signInIsOpen.value = true)}>
          <Icon name={isOperator() ? "eye" : "person"} />
          <span class="clipped">{who}</span>
        </button>
      </div>
    </header>
  );
}

export function Footer(): VNode {
  return (
    <footer class="colophon">
      <p>
        {t(
          "Not a McDonald's product, and not nutrition advice. Nothing is ever bought.",
          "本项目与麦当劳无关，不构成营养建议，也不会替你下单。",
        )}
      </p>
      <p class="row">
        <a href="/api/v1/openapi.json">OpenAPI</a>
        <a href="/assets/licenses.txt">{t("Licences", "开源许可")}</a>
      </p>
    </footer>
  );
}
