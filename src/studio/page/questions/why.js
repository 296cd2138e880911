// "Why not this?": what held an option back, and the changes that would make it the pick.
/** @import * as Q from "../questions.js" */
import { api } from "../core/api.js";
import { canEdit, changed, state } from "../core/state.js";
import { commanded, report } from "../core/sync.js";
import { showPresent } from "../core/world.js";
import { button, message, placeLink } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { briefly, clockText } from "../ui/words.js";
import { asked, momentAsked } from "./asked.js";
import { wishFor } from "./wish.js";

/** The way that is being tried. @type {{way: Q.Change[], agent: string | null, option: string | null} | null} */
let tried = null;

/** @param {Q.Change[]} way @param {boolean} isBack */
async function tryWay(way, isBack) {
  const id = state.chosen;
  if (!id) return;
  const back = (/** @type {Q.Change} */ change) => (change.is_method ? null : change.from);
  const set = Object.fromEntries(way.map((each) => [each.name, isBack ? back(each) : each.to]));
  try {
    const status = await api.try({ id, time: isBack ? undefined : momentAsked(), set });
    tried = isBack ? null : { way, agent: state.chosenLabel, option: asked.option };
    showPresent();
    commanded(status);
  } catch (error) {
    report(error);
  }
  changed();
}

/** @param {Q.Change[]} way */
function changes(way) {
  return h(
    "div",
    null,
    way.map(({ name, is_method, from, to }) =>
      h(
        "p",
        null,
        h("code", null, is_method ? `${name}()` : name),
        ` ${briefly(from)} → `,
        h("strong", null, to),
      ),
    ),
  );
}

/** @param {Q.Change[]} way */
function wayRow(way) {
  const isPast = state.moment !== null;
  const isGames = state.project?.mode === "game" && (isPast || way.some((each) => each.is_method));
  const title = isGames
    ? "Only the game can do this to its world"
    : isPast
      ? "Take the world back to this moment, and change it"
      : "Pause, and change the world";
  const props = { disabled: isGames, title };
  return h(
    "li",
    null,
    changes(way),
    button("Try", () => tryWay(way, false), props),
  );
}

/** @param {Q.Why} why */
function ways({ ways: all }) {
  if (all.length === 0)
    return h("p.hint", null, "No change to a variable or a method was found that does it.");
  return [
    h("h3", null, all[0].length > 1 ? "It takes these together" : "It takes one of these"),
    h("ul.ways", { "aria-label": "Ways" }, all.map(wayRow)),
  ];
}

function triedRow() {
  if (tried?.agent !== state.chosenLabel || tried.option !== asked.option) return null;
  const { way } = tried;
  const row = h(
    "li",
    null,
    changes(way),
    button("Put back", () => tryWay(way, true)),
  );
  return [h("h3", null, "Being tried"), h("ul.ways", { "aria-label": "Being tried" }, row)];
}

export function whyAnswer() {
  const { option, why } = asked;
  if (!option) return h("p.hint", null, "Open an option above, and click “Why not this?”.");
  if (!why) return null;
  const when = state.moment === null ? "" : ` at ${clockText(why.time)}`;
  const verdict = why.picked
    ? `It picks \`${option}\`${when}.`
    : `It picks \`${why.picks}\`${when}, not \`${option}\`.`;
  const reasons = why.reasons.map(({ depth, text, place }) =>
    h(
      "li",
      { style: { "--depth": depth } },
      h("span", null, message(text)),
      place && placeLink(place),
    ),
  );
  return [
    h(
      "div.verdict",
      null,
      h("p", null, message(verdict)),
      !why.picked &&
        canEdit() &&
        button("It should have picked that", () => wishFor(option), {
          title: "Write a test that expects it, and look for numbers that pass",
        }),
    ),
    triedRow(),
    !why.picked &&
      [
        ways(why),
        h("h3", null, "Why"),
        h("ul.reasons", { "aria-label": "Reasons" }, reasons),
      ].flat(),
  ];
}
