// What all pages share, above all their words. The English is the key; LANGUAGE.json holds what to say in its place.
export const $ = (id) => document.getElementById(id);
export const root = new URL("..", import.meta.url); // a proxy may have added a prefix
export let language;
let chosen; // the language that was asked for, if any; otherwise each browser gets its own
let words;
const english = new WeakMap(); // what each text said before it was translated

/** The words for a text, with each `{place}` in it filled from `values`. */
export const say = (text, values = {}) =>
  (words.get(text) ?? text).replace(/{(\w+)}/g, (place, name) => values[name] ?? place);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export async function fetchJson(url, how) {
  const response = await fetch(url, { ...how, signal: AbortSignal.timeout(15_000) });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.json();
}

/** Selects a field's text and copies it. navigator.clipboard needs HTTPS, which a home lacks. */
export function copy(field) {
  field.select();
  return document.execCommand("copy");
}

/** The address of one of the server's paths, in this page's language. */
export function address(path) {
  const url = new URL(`.${path}`, root);
  if (chosen) url.searchParams.set("lang", language);
  return url.href;
}

/** Translates every text in an element, so it must hold nothing that a player typed. */
export function translate(element) {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    if (!english.has(text)) english.set(text, text.data.trim());
    if (english.get(text)) text.data = say(english.get(text));
  }
  return element;
}

export async function speak(wanted) {
  const load = (code) => fetchJson(new URL(`static/${code}.json`, root));
  chosen = wanted;
  wanted ??= navigator.language.split("-")[0];
  language = /^[a-z]{2,3}$/.test(wanted) ? wanted : "en";
  const found = await load(language).catch(() => load((language = "en")).catch(() => ({})));
  words = new Map(Object.entries(found));
  translate(document.documentElement).lang = language;
  for (const link of document.querySelectorAll('a[href="../"]')) link.href = address("/");
}

await speak(new URLSearchParams(location.search).get("lang"));
