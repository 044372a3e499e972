"""From syntax trees to typed terms. `enumeration` runs passes; `expressions` leads from a node to the module for it."""
