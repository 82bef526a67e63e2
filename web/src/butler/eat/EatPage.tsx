import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../../api/client";
import { useAction } from "../../api/hooks";
import type { EatRequest, GroupOption, Picks, Position, Question } from "../../api/schema";
import { Form, Submit, TextField } from "../../ui/fields";
import { sentence } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Await, Failed } from "../../ui/states";
import { joined, language, say, t } from "../../visitor/language";
import { AskTheModel } from "../Advice";
import { ButlerPage } from "../ButlerPage";
import { FollowThrough } from "../follow";
import { FromField } from "../FromField";
import { forgetLostMemory, memoryToken, remembering } from "../kept";
import { listsOf, mealShortcuts, noNeeds } from "../needs";
import { Doubts, NeedsField } from "../NeedsField";
import { OptionCard } from "../OptionCard";
import { PlacesPicker, Source, usePlaces, whereabouts, type Places } from "../places";
import { Clash, Results, Workings } from "../Results";
import { useAsking } from "../useAsking";

export function EatPage(): VNode {
  const places = usePlaces();
  const { asked, answer, ask } = useAsking((request: EatRequest, signal) =>
    body(api.POST("/api/v1/picks", { params: { header: remembering() }, body: request, signal })),
  );
  return (
    <ButlerPage
      title={t("What shall I eat?", "今天吃什么")}
      lead={t(
        "Three places that are near and within your limits, each with its reasons. One whose hours are not known says so.",
        "推荐三家离得近、合要求的店，每家都有理由；营业时间查不到的会注明。",
      )}
    >
      <Await of={places}>
        {(loaded) => (
          <div class="columns form-first">
            <EatForm places={loaded} onSubmit={ask} />
            <Results
              of={answer}
              icon="bowl"
              empty={t("Say what you feel like, or just ask.", "说说想吃什么，或者直接让我推荐。")}
            >
              {(picks) => asked && <Answer picks={picks} asked={asked} onAsk={ask} />}
            </Results>
          </div>
        )}
      </Await>
    </ButlerPage>
  );
}

function EatForm({ places, onSubmit }: { places: Places; onSubmit: (request: EatRequest) => void }): VNode {
  const [needs, setNeeds] = useState(noNeeds);
  const [from, setFrom] = useState<Position>();
  const [when, setWhen] = useState("");
  return (
    <Form
      name="eat"
      class="card"
      onSubmit={() => onSubmit({ ...listsOf(needs), ...whereabouts(places.chosen), from, when: when.trim() || undefined })}
    >
      <PlacesPicker places={places} />
      <NeedsField
        placeholder={t("Noodles, under ¥40, no cilantro", "想吃面，40 以内，不要香菜")}
        shortcuts={mealShortcuts()}
        value={needs}
        onChange={setNeeds}
      />
      <FromField places={places.chosen.id} value={from} onChange={setFrom} />
      <div class="with-button">
        <TextField
          label={t("Time, if not now", "时间（默认现在）")}
          name="when"
          placeholder="12:30"
          value={when}
          onChange={setWhen}
        />
        <Submit>{t("Pick for me", "帮我选")}</Submit>
      </div>
    </Form>
  );
}

function Answer({ picks, asked, onAsk }: { picks: Picks; asked: EatRequest; onAsk: (request: EatRequest) => void }): VNode {
  const { question, understood, reading } = picks;
  const lists = [
    [t("Musts: ", "必须："), understood.musts],
    [t("Wishes: ", "希望："), understood.wishes],
  ] as const;
  return (
    <>
      <section class="card" data-status={picks.status}>
        <h2>{say(picks.headline)}</h2>
        <div class="hint">
          {lists.map(([label, texts]) => texts.length > 0 && <p key={label}>{label + joined(texts.map(say))}</p>)}
        </div>
        <Doubts of={{ unread: reading.unread }} />
        <Clash of={picks.clash} />
        {question && (
          <Reply
            question={question}
            inHeadline={picks.status === "ask"}
            onReply={(text) => onAsk({ ...asked, replies: [...(asked.replies ?? []), { topic: question.topic, text }] })}
          />
        )}
        {picks.picks.length > 0 && (
          <AskTheModel advice={picks.advice} onAsk={() => onAsk({ ...asked, advice: language.value })} />
        )}
        <Source of={picks} />
      </section>
      {picks.picks.map((option, i) => (
        <OptionCard key={option.place.id} option={option} rank={i + 1} opinion={picks.advice?.opinions?.[i]}>
          <div class="row">
            <Ate option={option} places={asked.places} />
            <button
              type="button"
              name="not-this"
              class="small"
              onClick={() => onAsk({ ...asked, not: [...(asked.not ?? []), option.place.id] })}
            >
              {t("Not this one", "换一家")}
            </button>
            {picks.kits[i] && <FollowThrough kit={picks.kits[i]} />}
          </div>
        </OptionCard>
      ))}
      <Workings {...picks} />
    </>
  );
}

function Reply({
  question,
  inHeadline,
  onReply,
}: {
  question: Question;
  inHeadline: boolean;
  onReply: (text: string) => void;
}): VNode | false {
  const [text, setText] = useState("");
  // The form beside the answer has a better field for a position.
  if (question.topic === "from") return !inHeadline && <p>{sentence(say(question.text))}</p>;
  return (
    <Form name="reply" class="with-button" onSubmit={() => onReply(text)}>
      <TextField
        label={inHeadline ? t("Your answer", "你的回答") : sentence(say(question.text))}
        name="reply"
        required
        value={text}
        onChange={setText}
      />
      <Submit>{t("Answer", "回答")}</Submit>
    </Form>
  );
}

function Ate({ option, places }: { option: GroupOption; places?: string }): VNode {
  const [noted, setNoted] = useState(false);
  const note = useAction(async () => {
    memoryToken.value ||= (await body(api.POST("/api/v1/memory"))).token ?? "";
    await api
      .POST("/api/v1/memory/changes", {
        params: { header: { "Memory-Token": memoryToken.value } },
        body: { ate: option.place.name, places },
      })
      .catch(forgetLostMemory);
    setNoted(true);
  });
  if (noted) {
    return (
      <a class="button small" href="/memory">
        <Icon name="check" /> {t("Rate it in your memory", "去记忆里评分")}
      </a>
    );
  }
  return (
    <>
      <button type="button" name="ate" class="small primary" onClick={note.run}>
        {t("Choose and remember", "就这家，记下来")}
      </button>
      <Failed failure={note.failure} />
    </>
  );
}
