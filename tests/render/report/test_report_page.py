import html
import json
import re
import subprocess
from html.parser import HTMLParser
from xml.etree.ElementTree import fromstring

import pytest

from pbsym.check.verdicts import Witness
from pbsym.render.report.machine import github_annotations
from pbsym.render.report.mathml import Mark, typeset
from pbsym.render.report.page import BADGES, report_html


@pytest.mark.parametrize(
    ("latex", "sign", "shown"),
    [
        (r"a = b \label{x} \nonumber", "=", "a=!b"),
        (r"a = \text{&#x0;}", "=", "a=!\ufffd"),
        (r"a := b", ":=", "a:=!b"),
        (r"\begin{aligned} a &= b \\[2pt] &\le c \end{aligned}", r"\le", "a=b≤!c"),
        (r"a \stackrel{(i)}{=} b \tag{3}", r"\stackrel", "a=(i)!b(3)"),
        (r"\mathbb E \bm{\theta} \sim {\cal L} \text{ if $\alpha$}", r"\sim", "𝔼𝜽∼!ℒifα"),
    ],
)
def test_a_marked_sign_is_typeset_in_its_place(latex, sign, shown):
    tree = fromstring(typeset(latex, [Mark(latex.index(sign), 'class="sign"', "!")]))
    assert tree.tag == "math"
    assert "".join("".join(tree.itertext()).split()) == shown


@pytest.mark.parametrize("latex", [r"x^^ = \frac{", "{" * 3000 + "x" + "}" * 3000 + " = 1"], ids=["broken", "deep"])
def test_what_cannot_be_typeset_is_shown_as_source_with_its_marks(latex):
    tree = fromstring(typeset(latex, [Mark(latex.index("="), 'class="sign"', "!")]))
    assert (tree.tag, "".join(tree.itertext())) == ("code", latex.replace("=", "=!"))


def test_the_authors_text_stays_text(report_of):
    bait = "<img src=x onerror=alert(1)>"
    text = rf"""\section{{{bait}}} {bait} % pbsym: assume {bait}
        \begin{{theorem}}[{bait}] \item[{bait}] $\text{{{bait} &#x3C;img&#x3E;}} = \href{{javascript:x}}{{y}}$
        $\style{{color:red}}{{x}} \class{{sign}}{{y}} \hspace{{1" onclick="x}} \mathtt{{</math>{bait}}}$ \end{{theorem}}
        \input{{{bait}}}"""
    step = {"verdict": "wrong", "reason": bait, "suggestion": bait, "witness": Witness(((bait, bait),), bait, bait)}
    page = report_html(report_of(text, *[step] * 20, name=f"{bait}.tex"))
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    assert html.escape(bait) in page
    assert [tag for tag, _ in tags if tag in ("img", "script", "link", "iframe")] == ["script"]
    for _, attributes in tags:
        assert not any(name.startswith("on") or name in ("src", "style") for name in attributes)
        assert attributes.get("href", "#").startswith("#")


def test_verdicts_differ_by_more_than_colour():
    assert len(set(BADGES.values())) == 7


VISIT = """<iframe src="report.html" width="1200" height="800"></iframe><pre></pre><script>
window.onload = () => {
  const page = frames[0].document, seen = {};
  const visible = (selector) => [...page.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const look = (name) => seen[name] = {
    details: visible("#details section > p").map((part) => part.textContent),
    signs: visible(".sign:not(.off)").map((sign) => sign.id),
  };
  const click = (element) => element.dispatchEvent(new frames[0].MouseEvent("click", {bubbles: true}));
  look("at first");
  const [over, under] = [...page.querySelector("mfrac").children].map((part) => part.getBoundingClientRect());
  seen.stacked = over.bottom <= under.top && over.height > 0;
  click(page.querySelector("#sign-0 mo"));
  look("clicked");
  page.querySelector("#sign-2").dispatchEvent(new frames[0].KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
  look("by keyboard");
  page.querySelector("input[name=proved]").click();
  look("without proved");
  page.querySelector("#only-findings").click();
  look("findings only");
  page.querySelector("[type=reset]").click();
  look("all again");
  seen.requests = frames[0].performance.getEntriesByType("resource").length;
  document.querySelector("pre").textContent = JSON.stringify(seen);
};</script>"""


def test_in_a_browser(report_of, program, tmp_path):
    steps = [{"verdict": verdict, "reason": f"why {verdict}"} for verdict in ("proved", "wrong", "tested")]
    report = report_of("First $a = b$.\n\n$$\\frac{a}{b} \\le c$$\n\nLast $c = d$.", *steps)
    (tmp_path / "report.html").write_text(report_html(report))
    (tmp_path / "visit.html").write_text(VISIT)
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
    options = [
        "--headless",
        "--no-sandbox",
        "--allow-file-access-from-files",
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    command = [program("chromium"), *offline, *options, "--dump-dom", (tmp_path / "visit.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    every = ["sign-0", "sign-1", "sign-2"]
    assert json.loads(re.search("<pre>(.*?)</pre>", dom)[1]) == {
        "at first": {"details": ["why wrong"], "signs": every},
        "stacked": True,
        "clicked": {"details": ["why proved"], "signs": every},
        "by keyboard": {"details": ["why tested"], "signs": every},
        "without proved": {"details": ["why tested"], "signs": every[1:]},
        "findings only": {"details": ["why tested"], "signs": ["sign-1"]},
        "all again": {"details": ["why tested"], "signs": every},
        "requests": 0,
    }


@pytest.mark.parametrize(
    ("short", "braced"),
    [
        (r"\sqrt12", r"\sqrt{1}2"),
        (r"\sqrt[3]27", r"\sqrt[3]{2}7"),
        (r"\sqrt 2.5", r"\sqrt{2}.5"),
        (r"\frac{x}23 + \frac x23 + \nicefrac123", r"\frac{x}{2}3 + \frac{x}{2}3 + \frac{1}{2}3"),
        (r"\binom52", r"\binom{5}{2}"),
        (r"\frac{\sqrt12}34", r"\frac{\sqrt{1}2}{3}4"),
        (r"0.\overline36 + \mathbf12", r"0.\overline{3}6 + \mathbf{1}2"),
        (r"x^ 23 + \overset12", r"x^{2}3 + \overset{1}{2}"),
    ],
)
def test_an_argument_without_braces_is_one_character(short, braced):
    assert typeset(short) == typeset(braced)


def test_a_root_and_a_siunitx_quantity_show_what_tex_shows():
    assert "".join(fromstring(typeset(r"\sqrt12")).find(".//msqrt").itertext()) == "1"
    assert "".join(fromstring(typeset(r"\SI[a=b]{50}{\percent} = \num{0.5}")).itertext()).split() == ["50", "%=0.5"]


def test_control_characters_in_a_file_name_reach_neither_html_nor_github(report_of):
    report = report_of("$1 = 2$", "wrong", name="a\x1b[2J\x07\x9b\u202e.md")
    shown = "a\ufffd[2J\ufffd\ufffd\ufffd.md"
    assert f'<p class="file">{shown}</p>' in html.unescape(report_html(report))
    assert "\x1b" not in report_html(report)
    assert github_annotations(report).startswith(f"::error file={shown},")
