export default {
  extends: "stylelint-config-recommended",
  rules: {
    // Rules are grouped by what they style, not ordered by specificity.
    "no-descending-specificity": null,
    // Only the prefixed alignments move MathML in a table cell.
    "declaration-property-value-no-unknown": [true, { ignoreProperties: { "text-align": "/^-(webkit|moz)-/" } }],
  },
};
