"""The manual's lines for Neovim work in a real one: a finding, its hover, and the quick fix that clears it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs/editor.md"
SESSION = """
local function wait(count)
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == count end, 20), "no " .. count .. " findings")
end
vim.cmd.edit("notes.tex")
vim.api.nvim_buf_set_lines(0, 1, 1, false, { "😀 é So $(x + 1)^2 = x^2 + 3x + 1$." })
wait(1)
local found = vim.diagnostic.get(0)[1]
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
local client = vim.lsp.get_clients({ name = "pbsym" })[1]
local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
local hover = client:request_sync("textDocument/hover", place, 120000)
local sign = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait(0)
local line = vim.api.nvim_buf_get_lines(0, 1, 2, false)[1]
io.stdout:write(vim.json.encode({ sign, found.code, hover.result.contents.value, line }))
"""


def test_the_setup_of_the_manual(program, tmp_path):
    setup = re.search(r"```lua\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    command = ", ".join(map(json.dumps, (sys.executable, "-P", "-m", "pbsym")))
    (tmp_path / "session.lua").write_text(setup.replace('{ "pbsym",', f"{{ {command},") + SESSION, encoding="utf-8")
    (tmp_path / "notes.tex").write_text("Let $x > 0$.\n")
    (tmp_path / "signal.py").write_text("raise SystemExit  # a file of the project must not be imported")
    folders = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("CONFIG", "DATA", "STATE")}
    words = [program("nvim"), "--headless", "--clean", "-n", "-l", "session.lua"]
    done = subprocess.run(words, cwd=tmp_path, env=os.environ | folders, capture_output=True, timeout=400)
    assert done.returncode == 0, done.stderr
    sign, code, hover, line = json.loads(done.stdout)
    assert (sign, code, line) == ("=", "counterexample", "😀 é So $(x + 1)^2 = x^2 + 2x + 1$.")
    assert hover.startswith("wrong") and "x > 0" in hover
