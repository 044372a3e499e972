"""From syntax trees to typed terms. `search` runs attempts; `expressions` leads from a node to the module for it."""
