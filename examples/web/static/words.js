// The pages' own words. The English is the key; LANGUAGE.json holds what to say in its place.
export const $ = (id) => document.getElementById(id);
export const root = new URL("..", import.meta.url); // a proxy may have added a prefix
export let language;
let words;
const english = new WeakMap(); // what each text said before it was translated

export const say = (text, name) => (words.get(text) ?? text).replace("{name}", () => name);

/** The address of one of the server's paths, in this page's language. */
export function address(path) {
  const url = new URL(`.${path}`, root);
  if (language !== "en") url.searchParams.set("lang", language);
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
  const load = (code) => fetch(new URL(`static/${code}.json`, root)).then((file) => file.json());
  language = /^[a-z]{2,3}$/.test(wanted ?? "") ? wanted : "en";
  words = new Map(Object.entries(await load(language).catch(() => load("en"))));
  translate(document.documentElement).lang = language;
  for (const link of document.querySelectorAll('a[href="../"]')) link.href = address("/");
}

await speak(new URLSearchParams(location.search).get("lang"));
