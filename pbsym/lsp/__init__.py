"""The language server: the findings of `check` in an editor. Only `server` and `buffers` need pygls."""
