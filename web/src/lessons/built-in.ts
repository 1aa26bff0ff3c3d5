// The lessons that come with the page.

const FILES = import.meta.glob<string>("../../lessons/*.toml", { query: "?raw", import: "default", eager: true });

export const TOPICS: Record<string, string[]> = {
  "Populations and food webs": ["cycles", "carrying-capacity", "competition", "cascade"],
  "Evolution and disease": ["camouflage", "resistance", "drift", "herd-immunity"],
  "People and nature": ["pest-control", "biological-control", "corridors", "fishery"],
  Fieldwork: ["quadrats", "transect", "recapture"],
};

export const BUILT_IN = new Map(Object.entries(FILES).map(([path, text]) => [path.replace(/.*\/|\.toml$/g, ""), text]));

export function builtInLesson(name: string): string {
  const text = BUILT_IN.get(name.toLowerCase().replace(/[\s_]/g, "-"));
  if (!text) {
    throw new Error(`there is no lesson called “${name.slice(0, 60)}”; there are ${[...BUILT_IN.keys()].join(", ")}`);
  }
  return text;
}

export function nameOfBuiltIn(text: string): string | undefined {
  return [...BUILT_IN].find(([, known]) => known === text)?.[0];
}
