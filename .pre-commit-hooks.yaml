- id: pbsym-check
  name: pbsym check
  description: Check the steps of the derivations in LaTeX, Markdown and notebooks
  entry: pbsym check
  language: python
  files: (?i)\.(tex|ltx|latex|md|markdown|mdx|qmd|rmd|myst|mdown|ipynb)$
  require_serial: true  # pbsym shares the work among the cores itself
