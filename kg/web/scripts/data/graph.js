// The graph as linked objects. It is packed as rows that point at each other by position (overview.py).

import { ROLES, TYPES } from "../ui/wording.js";
import { unpack } from "./unpack.js";

export const graph = {
  papers: [],
  entities: [],
  /** Top-level themes, largest first. */
  themes: [],
  /** Year, venue, theme, author and the user's own columns, by key. */
  columns: new Map(),
  paperById: new Map(),
  entityById: new Map(),
  /** Title, notices, prefixes and what the page leaves out. */
  about: {},
  detailed: false,
};

function readEntities(rows) {
  graph.entities = rows.map(([id, label, type, names, , generic], index) => ({
    index,
    id,
    label,
    type: TYPES[type],
    names,
    generic,
    broader: null,
    narrower: [],
    edges: [],
    origin: null,
    paperCount: null,
  }));
  for (const entity of graph.entities) {
    graph.entityById.set(entity.id, entity);
    entity.broader = rows[entity.index][4].map((index) => graph.entities[index]);
    for (const parent of entity.broader) parent.narrower.push(entity);
  }
}

function readPapers(rows) {
  graph.papers = rows.map(([id, title, madeUp, x, y, entities, roles], index) => {
    const paper = {
      index,
      id,
      title,
      madeUp,
      x,
      y,
      abstract: "",
      related: [],
      relatedFrom: 0,
      buildsOn: [],
      builtOnBy: [],
    };
    paper.edges = entities.map((entity, place) => {
      const edge = {
        paper,
        entity: graph.entities[entity],
        role: ROLES[roles[place]],
        sentence: "",
        confidence: 0,
        corrected: false,
        mentions: null,
      };
      edge.entity.edges.push(edge);
      return edge;
    });
    graph.paperById.set(id, paper);
    return paper;
  });
}

function readColumn({ values, cells, ...column }) {
  column.values = values.map(([label, id, term]) => ({ column, label, id: id ?? label, term, papers: [] }));
  column.valueById = new Map(column.values.map((value) => [value.id, value]));
  column.cells = cells.map((cell) => cell.map((index) => column.values[index]));
  for (const paper of graph.papers) for (const value of column.cells[paper.index]) value.papers.push(paper);
  graph.columns.set(column.key, column);
}

/** A theme is a value of the theme column that also knows its place among the others. */
function readThemes(rows) {
  const themes = graph.columns.get("theme").values;
  for (const [index, [parent, entities]] of rows.entries()) {
    const theme = themes[index];
    theme.parent = themes[parent] ?? null;
    theme.entities = entities.map((entity) => graph.entities[entity]);
  }
  const bySize = themes.toSorted((a, b) => b.papers.length - a.papers.length);
  for (const theme of themes) theme.children = bySize.filter((other) => other.parent === theme);
  graph.themes = bySize.filter((theme) => !theme.parent);
}

export function valuesOf(paper, key) {
  return graph.columns.get(key).cells[paper.index];
}

/** The IRI of a "paper" or an "entity" in the Turtle. */
export function iriOf(kind, { id }) {
  const { prefix, encoded } = graph.about.iris[kind];
  return prefix + (Object.hasOwn(encoded, id) ? encoded[id] : id);
}

export async function loadGraph() {
  const packed = await unpack(document.getElementById("overview"));
  graph.about = packed.about;
  readEntities(packed.entities);
  readPapers(packed.papers);
  packed.columns.forEach(readColumn);
  readThemes(packed.themes);
  for (const entity of graph.entities) entity.origin = graph.papers[packed.entities[entity.index][6]] ?? null;
  for (const paper of graph.papers) {
    paper.year = valuesOf(paper, "year")[0]?.label ?? "";
    paper.venue = valuesOf(paper, "venue")[0]?.label ?? "";
    paper.authors = valuesOf(paper, "author");
    paper.theme = valuesOf(paper, "theme").find((theme) => !theme.parent) ?? null;
    paper.subtheme = valuesOf(paper, "theme").find((theme) => theme.parent) ?? null;
  }
}

/** What the paper has in these roles, leaving out what it only mentions unless that is asked for. */
export function entitiesOf(paper, { role, type } = {}) {
  return paper.edges
    .filter((edge) => (role ? edge.role === role : edge.role !== "mentions"))
    .map((edge) => edge.entity)
    .filter((entity) => !type || entity.type === type);
}
