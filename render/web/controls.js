// The panel's fields, which show the question and change it.
/** @import { Network } from "./answers.js" */
/** @import { Question } from "./question.js" */
import { find, part } from "./dom.js";

/** @param {string} id */
const field = (id) => find(id, HTMLInputElement);
const settings = () => [...part("settings").querySelectorAll("input")];
const DAY_MINUTES = 1440;
// An arrow key that is held down on the slider makes one drag.
const REST_MS = 300;

/** @param {number} minutes */
const clockOf = (minutes) => [Math.floor(minutes / 60), minutes % 60].map((n) => `${n}`.padStart(2, "0")).join(":");

/** A message, with the options that have a field called by its label. @param {string} message */
export function inPageWords(message) {
  return message.replace(/--([a-z-]+)/g, (option, name) => {
    const label = settings().find((input) => input.name === name)?.parentElement?.textContent;
    return label ? `“${label.split(",")[0].trim()}”` : option;
  });
}

/** @param {Question} question */
export function showControls(question) {
  const { arriving, names } = question;
  field(arriving ? "arriving" : "leaving").checked = true;
  part("place-label").textContent = arriving ? "Getting to" : "Leaving from";
  part("end-label").textContent = arriving ? "Journey from" : "Journey to";
  part("clear").hidden = !question.get(names.end);
  const [hours, minutes] = question.get(names.time).split(":").map(Number);
  const minute = (hours * 60 + minutes) % DAY_MINUTES || 0;
  const values = { time: clockOf(minute), slider: `${minute}`, date: question.get("date") };
  // Setting a field, even to what it holds, would interrupt typing in it.
  for (const [id, value] of Object.entries(values)) if (field(id).value !== value) field(id).value = value;
  field("slider").setAttribute("aria-valuetext", values.time);
  for (const input of settings()) input.value = question.get(input.name);
}

/**
 * @param {Question} question
 * @param {Network["feeds"]} feeds
 * @param {(goesOn?: boolean) => void} onChange
 */
export function followControls(question, feeds, onChange) {
  /** @param {string} name @param {string} value @param {boolean} [goesOn] */
  const change = (name, value, goesOn) => {
    question.set(name, value);
    onChange(goesOn);
  };
  for (const id of ["arriving", "leaving"])
    field(id).addEventListener("change", () => {
      question.turn();
      onChange();
    });
  const [slider, time, date] = ["slider", "time", "date"].map(field);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let rest;
  slider.addEventListener("input", () => {
    clearTimeout(rest);
    change(question.names.time, clockOf(slider.valueAsNumber), true);
  });
  slider.addEventListener("change", () => (rest = setTimeout(() => onChange(), REST_MS)));
  time.addEventListener("change", () => time.value && change(question.names.time, time.value));
  // A year passes through 0002 and 0020 as it is typed.
  date.addEventListener("change", () => date.value >= "1000" && change("date", date.value));
  const days = feeds.flatMap((feed) => [feed.first_date ?? [], feed.last_date ?? []].flat()).sort();
  Object.assign(date, { min: days[0], max: days[days.length - 1] });
  part("clear").addEventListener("click", () => {
    change(question.names.end, "");
    part("end").focus();
  });
  for (const input of settings()) {
    const { index } = question;
    input.title = index.options[input.name].help;
    const usual = index.settings.preset ? null : index.options[input.name].default;
    input.placeholder = index.settings[input.name] ?? usual ?? input.placeholder;
    input.addEventListener("change", () => change(input.name, input.value.trim()));
  }
}
