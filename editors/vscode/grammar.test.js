// Runs the grammars in the engine that VS Code uses.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

/** For each piece of the text, its innermost scope. */
async function scopes(text) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")).buffer);
  const grammars = {
    "text.html.markdown": { scopeName: "text.html.markdown", patterns: [] },
    "markdown.bayes": require("./syntaxes/lesson.json"),
    "source.bayes": require("./syntaxes/bayes.json"),
  };
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (name) => grammars[name],
    getInjections: (name) => (name === "text.html.markdown" ? ["markdown.bayes"] : []),
  });
  const grammar = await registry.loadGrammar("text.html.markdown");
  const found = {};
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (const token of tokens) found[line.slice(token.startIndex, token.endIndex)] = token.scopes.at(-1);
    state = ruleStack;
  }
  return found;
}

test("blocks and inline values are highlighted, and prose is not", async () => {
  const found = await scopes("```bayes\n#| label: a\np ~ Beta(1.5, 2)\n```\nsd(4)\nAbout `{bayes} mean(p)`.");
  assert.equal(found.label, "entity.name.tag.bayes");
  assert.equal(found["~"], "keyword.operator.bayes");
  assert.equal(found.Beta, "support.class.bayes");
  assert.equal(found["1.5"], "constant.numeric.bayes");
  assert.equal(found.mean, "support.function.bayes");
  assert.equal(found["sd(4)"], "text.html.markdown");
});
