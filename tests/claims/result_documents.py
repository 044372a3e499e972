"""Each listed result as a small document, in other letters than the library's. Its last formula is the result."""

MEASURES = r"Let $\rho$ and $\pi$ be probability distributions. Suppose $\rho \ll \pi$. "
CHANGE = r"Then $$E_{h \sim \rho}[g(h)] \le \mathrm{KL}(\rho \| \pi) + \ln E_{h \sim \pi}[e^{g(h)}].$$"
SAMPLE = r"Let $x_1, \dots, x_m$ be independent draws from a distribution $\mu$. "
RISKS = r"""Define $L(h) = E_{x \sim \mu}[c(h, x)]$ and $\hat L(h) = \frac1m \sum_{i=1}^m c(h, x_i)$.
Let $0 < \eta < 1$. """
POSTERIOR = r"""For a distribution $\rho$ define $L(\rho) = E_{h \sim \rho}[L(h)]$ and
$\hat L(\rho) = E_{h \sim \rho}[\hat L(h)]$. Let $\pi$ be a distribution. """
LOSS = SAMPLE + r"Let $c(h, x) \in [0, 1]$ be a loss. " + RISKS
PROBLEM = LOSS + POSTERIOR
LIKELY = r"Then with probability at least $1 - \eta$, "
ALL = LIKELY + r"for every posterior $\rho \ll \pi$, "
KL = r"\mathrm{KL}(\rho \| \pi)"
COST = KL + r" + \ln(2\sqrt{m}/\eta)"
LINEAR = r"$$L(\rho) \le \hat L(\rho) + \frac{" + KL + r" + \ln(1/\eta)}{\beta m} + "
CLASS = LOSS + r"Let $K \ge 1$ be an integer, and let $h_1, \dots, h_K$ be hypotheses. "
WEIGHTS = CLASS + r"Suppose $v_j > 0$ for all $j \in \{1, \dots, K\}$. Suppose $\sum_{j=1}^K v_j \le 1$. "
EACH = LIKELY + r"for every $j \in \{1, \dots, K\}$, "
MEAN = (
    SAMPLE
    + r"""Let $g(x) \in [0, 1]$. Suppose $E_{x \sim \mu}[g(x)] = \theta$.
Define $\hat g = \frac1m \sum_{i=1}^m g(x_i)$. """
)
LEVEL = MEAN + r"Let $0 < \eta < 1$. "
CHANCES = r"Let $a \in [0, 1]$ and $b \in [0, 1]$. "
INSIDE = r"Let $a \in (0, 1)$ and $b \in (0, 1)$. "
CONVEX = r"""Suppose $$F(ra + (1 - r)u, rb + (1 - r)v) \le r F(a, b) + (1 - r) F(u, v)
\quad \forall a, b, u, v, r \in [0, 1].$$ """
COMPARED = ALL + r"$$F(\hat L(\rho), L(\rho)) \le \frac{" + KL + r" + \ln(C/\eta)}{m}.$$"
TOSSES = r"\sum_{j=0}^m \binom{m}{j} \theta^j (1 - \theta)^{m - j}"

PAIR = r"Let $U$ and $V$ be random variables. "

DOCUMENTS = {
    "xi-estimate": r"""Let $m \ge 1$ be an integer.
        Then $$\sum_{j=0}^m \binom{m}{j} (j/m)^j (1 - j/m)^{m - j} \le 2\sqrt{m}.$$""",
    "total-expectation": PAIR + r"Then $$E[E[U \mid V]] = E[U].$$",
    "kl-product": MEASURES + r"""Let $\alpha$ and $\beta$ be probability distributions.
        Then $$\mathrm{KL}(\rho \otimes \alpha \| \pi \otimes \beta) = """ + KL + r" + \mathrm{KL}(\alpha \| \beta).$$",
    "cantelli": PAIR + r"""Let $s > 0$.
        Then $$\Pr[U - E[U] \ge s] \le \frac{\mathrm{Var}(U)}{\mathrm{Var}(U) + s^2}.$$""",
    "cauchy-schwarz": PAIR + r"Then $$E[|UV|] \le \sqrt{E[U^2]} \sqrt{E[V^2]}.$$",
    "holder": PAIR + r"""Let $a > 1$ and suppose $1/a + 1/b = 1$.
        Then $$E[|UV|] \le (E[|U|^a])^{1/a} (E[|V|^b])^{1/b}.$$""",
    "bennett-lemma": r"""Let $c > 0$ and $s \ge 0$. Let $U$ be a random variable with $U \le c$. Suppose $E[U] = 0$.
        Suppose $\mathrm{Var}(U) = u$. Then $$E[e^{sU}] \le \exp(u (e^{sc} - 1 - sc)/c^2).$$""",
    "pinsker-events": MEASURES + r"""Then $$|\Pr_{h \sim \rho}[g(h) > 0] - \Pr_{h \sim \pi}[g(h) > 0]|
        \le \sqrt{""" + KL + r"/2}.$$",
    "pac-bayes-bernstein": PROBLEM + r"Let $0 < \beta \le 1$. " + ALL + r"$$L(\rho) \le \hat L(\rho) + (e - 2) \beta "
        + r"E_{h \sim \rho}[\mathrm{Var}_{x \sim \mu}(c(h, x))] + \frac{" + KL + r" + \ln(1/\eta)}{\beta m}.$$",
    "change-of-measure": MEASURES + r"Let $g$ be a bounded function. " + CHANGE,
    "change-of-measure-integrable": MEASURES + r"Suppose $E_{h \sim \rho}[|g(h)|] < \infty$. " + CHANGE,
    "change-of-measure-nonnegative": MEASURES + r"Suppose $g(h) \ge 0$ for all $h$. " + CHANGE,
    "change-of-measure-extended": MEASURES + r"Suppose $E_{h \sim \rho}[g(h)] > -\infty$. " + CHANGE,
    "hoeffding-lemma": r"""Let $Y$ be a random variable with $c \le Y \le d$, and let $s$ be real.
        Then $$E[e^{s(Y - E[Y])}] \le e^{s^2 (d - c)^2/8}.$$""",
    "pac-bayes": PROBLEM + r"Let $\beta > 0$. " + ALL + LINEAR + r"\frac{\beta}{8}.$$",
    "seeger": PROBLEM + ALL + r"$$\mathrm{kl}(\hat L(\rho) \| L(\rho)) \le \frac{" + COST + r"}{m}.$$",
    "mcallester": PROBLEM + ALL + r"$$L(\rho) \le \hat L(\rho) + \sqrt{\frac{" + COST + r"}{2m}}.$$",
    "catoni": PROBLEM + r"Let $\beta > 0$. " + ALL
        + r"$$L(\rho) \le \frac{1 - \exp(-\beta \hat L(\rho) - (" + KL + r" + \ln(1/\eta))/m)}{1 - e^{-\beta}}.$$",
    "thiemann": PROBLEM + LIKELY + r"for every posterior $\rho \ll \pi$ and every $\beta \in (0, 2)$, "
        + r"$$L(\rho) \le \frac{\hat L(\rho)}{1 - \beta/2} + \frac{" + COST + r"}{m \beta (1 - \beta/2)}.$$",
    "quadratic": PROBLEM + ALL + r"$$L(\rho) \le \left(\sqrt{\hat L(\rho) + \frac{" + COST + r"}{2m}} + \sqrt{\frac{"
        + COST + r"}{2m}}\right)^2.$$",
    "tolstikhin-seldin": PROBLEM + ALL + r"$$L(\rho) \le \hat L(\rho) + \sqrt{\frac{2 \hat L(\rho) (" + COST
        + r")}{m}} + \frac{2 (" + COST + r")}{m}.$$",
    "grid": PROBLEM + r"Let $K \ge 1$ be an integer. Suppose $\beta_j > 0$ for all $j \in \{1, \dots, K\}$. " + LIKELY
        + r"for every $j \in \{1, \dots, K\}$ and every posterior $\rho \ll \pi$, "
        + r"$$L(\rho) \le \hat L(\rho) + \frac{" + KL + r" + \ln(K/\eta)}{\beta_j m} + \frac{\beta_j}{8}.$$",
    "bounded-range": SAMPLE + r"Let $c(h, x) \in [u, v]$ be a loss. " + RISKS + POSTERIOR + r"Let $\beta > 0$. " + ALL
        + LINEAR + r"\frac{\beta (v - u)^2}{8}.$$",
    "sub-gaussian": SAMPLE + r"Let $c(h, x)$ be a loss. " + RISKS + POSTERIOR + r"""Let $\beta > 0$.
        Suppose $|L(h)| < \infty$ for all $h$.
        Suppose $E_{x \sim \mu}[e^{u (L(h) - c(h, x))}] \le e^{u^2 \sigma^2/2}, \forall h, \forall u > 0$. """ + ALL
        + LINEAR + r"\frac{\beta \sigma^2}{2}.$$",
    "occam": CLASS + EACH + r"$$L(h_j) \le \hat L(h_j) + \sqrt{\frac{\ln(K/\eta)}{2m}}.$$",
    "occam-weighted": WEIGHTS + EACH + r"$$L(h_j) \le \hat L(h_j) + \sqrt{\frac{\ln(1/(v_j \eta))}{2m}}.$$",
    "occam-kl": WEIGHTS + r"""Then $$\Pr\left[\forall j \in \{1, \dots, K\}: \hat L(h_j) > L(h_j) \text{ or }
        \mathrm{kl}(\hat L(h_j) \| L(h_j)) \le \frac{\ln(1/(v_j \eta))}{m}\right] \ge 1 - \eta.$$""",
    "monte-carlo": PROBLEM + r"""Let $k \ge 1$ be an integer. Then $$\Pr_{H \sim \rho^k}\left[\mathrm{kl}\left(
        \frac1k \sum_{j=1}^k \hat L(H_j) \| \hat L(\rho)\right) \le \frac{\ln(2/\eta)}{k}\right] \ge 1 - \eta.$$""",
    "monte-carlo-seeger": PROBLEM + r"Let $0 < \gamma < 1$, and let $k \ge 1$ be an integer. " + ALL
        + r"""$$\Pr_{H \sim \rho^k}\left[L(\rho) \le \mathrm{kl}^{-1}\left(\mathrm{kl}^{-1}\left(
        \frac1k \sum_{j=1}^k \hat L(H_j), \frac{\ln(2/\gamma)}{k}\right), \frac{""" + COST
        + r"}{m}\right)\right] \ge 1 - \gamma.$$",
    "kl-bound": PROBLEM + r"Define $C = \sum_{j=0}^m \binom{m}{j} (j/m)^j (1 - j/m)^{m - j}$. " + ALL
        + r"$$\mathrm{kl}(\hat L(\rho) \| L(\rho)) \le \frac{" + KL + r" + \ln(C/\eta)}{m}.$$",
    "convex-comparator": PROBLEM + CONVEX
        + r"Suppose $E_{h \sim \pi}[E[e^{m F(\hat L(h), L(h))}]] \le C$. " + COMPARED,
    "uniform-comparator": PROBLEM + CONVEX + r"Suppose $E[e^{m F(\hat L(h), L(h))}] \le C$ for all $h$. " + COMPARED,
    "binomial-comparator": PROBLEM + CONVEX + "Suppose $" + TOSSES
        + r" e^{m F(j/m, \theta)} \le C$ for all $\theta \in [0, 1]$. " + COMPARED,
    "exponential-moment": SAMPLE + r"""Let $\pi$ be a distribution, and let $0 < \eta < 1$. Let $c(h, x)$ be a loss.
        Define $G(h) = \sum_{i=1}^m c(h, x_i)$. Suppose $E_{h \sim \pi}[E[e^{G(h)}]] \le C$. """ + ALL
        + r"$$E_{h \sim \rho}[G(h)] \le " + KL + r" + \ln(C/\eta).$$",
    "gibbs-inequality": r"Let $\rho$ and $\pi$ be probability distributions. Then $$" + KL + r" \ge 0.$$",
    "gibbs-posterior": r"""Let $\pi$ be a probability distribution, and let $g$ be a bounded function.
        Define $d\rho = \frac{e^{g}}{E_{h \sim \pi}[e^{g(h)}]} \, d\pi$. """ + CHANGE.replace(r"\le", "="),
    "chernoff": r"Let $Y$ be a random variable, and let $s \ge 0$. Then $$\Pr[Y \ge u] \le e^{-su} E[e^{sY}].$$",
    "chernoff-lower": r"Let $Y$ be a random variable, and let $s \le 0$. Then $$\Pr[Y \le u] \le e^{-su} E[e^{sY}].$$",
    "hoeffding-inequality": r"""Let $Y_1, \dots, Y_m$ be independent random variables. Suppose $c_j \le Y_j \le d_j$ for
        all $j$. Let $u \ge 0$. Then $$\Pr\left[\sum_{j=1}^m (Y_j - E[Y_j]) \ge u\right]
        \le \exp\left(-\frac{2u^2}{\sum_{j=1}^m (d_j - c_j)^2}\right).$$""",
    "hoeffding-mean": LEVEL + LIKELY + r"$$\theta \le \hat g + \sqrt{\frac{\ln(1/\eta)}{2m}}.$$",
    "kl-tail": LEVEL + r"""Then $$\Pr\left[\hat g > \theta \text{ or }
        \mathrm{kl}(\hat g \| \theta) \le \frac{\ln(1/\eta)}{m}\right] \ge 1 - \eta.$$""",
    "kl-two-tails": LEVEL + LIKELY + r"$$\mathrm{kl}(\hat g \| \theta) \le \frac{\ln(2/\eta)}{m}.$$",
    "kl-nonnegative": CHANCES + r"Then $$\mathrm{kl}(a \| b) \ge 0.$$",
    "kl-terms": INSIDE + r"Then $$\mathrm{kl}(a \| b) = a \ln\frac{a}{b} + (1 - a) \ln\frac{1 - a}{1 - b}.$$",
    "kl-tangent": r"Let $a > 0$, $b > 0$ and $r > 0$. Then $$a \ln\frac{a}{b} \ge a \ln r + a - rb.$$",
    "log-sum": r"""Let $a > 0$, $b > 0$, $c > 0$, $d > 0$ and $0 < r < 1$.
        Then $$(ra + (1 - r)c) \ln\frac{ra + (1 - r)c}{rb + (1 - r)d}
        \le r a \ln\frac{a}{b} + (1 - r) c \ln\frac{c}{d}.$$""",
    "kl-convexity": CHANCES + r"""Let $c \in [0, 1]$, $d \in [0, 1]$ and $0 < r < 1$. Then
        $$\mathrm{kl}(ra + (1 - r)c \| rb + (1 - r)d) \le r\,\mathrm{kl}(a \| b) + (1 - r)\,\mathrm{kl}(c \| d).$$""",
    "kl-variational": CHANCES + r"Let $s$ be real. Then $$\mathrm{kl}(a \| b) \ge sa - \ln(1 - b + b e^s).$$",
    "kl-attained": r"""Let $0 \le a \le b \le 1$. Suppose $sa - \ln(1 - b + b e^s) \le C$ for all $s \le 0$.
        Then $$\mathrm{kl}(a \| b) \le C.$$""",
    "kl-inverse-monotone": r"""Let $0 \le a \le c \le 1$ and $b \in [0, 1]$. Suppose $\mathrm{kl}(a \| b) \le C$.
        Then $$b \le \mathrm{kl}^{-1}(c, C).$$""",
    "pinsker": CHANCES + r"Then $$\mathrm{kl}(a \| b) \ge 2(a - b)^2.$$",
    "refined-pinsker": r"Let $0 \le a \le b \le 1$ and $b > 0$. Then $$\mathrm{kl}(a \| b) \ge \frac{(b - a)^2}{2b}.$$",
    "kl-relaxation": CHANCES + r"Suppose $\mathrm{kl}(a \| b) \le C$. Then $$b \le a + \sqrt{2bC}.$$",
    "binomial-step": r"""Let $m \ge 0$ be an integer, let $\theta$ be real, and let $f$ be a function.
        Then $$\sum_{j=0}^{m+1} \binom{m+1}{j} \theta^j (1 - \theta)^{m + 1 - j} f(j)
        = (1 - \theta) """ + TOSSES + r" f(j) + \theta " + TOSSES + r" f(j + 1).$$",
    "bernoulli-reduction": MEAN + r"Let $f$ be a convex function. "
        + r"Then $$E\left[f\left(\sum_{i=1}^m g(x_i)\right)\right] \le "
        + TOSSES + r" f(j).$$",
    "bernoulli-moment": MEAN + r"Let $s$ be real. Then $$E[e^{s m \hat g}] \le (1 - \theta + \theta e^s)^m.$$",
    "comparator-moment": MEAN + CONVEX
        + r"Then $$E[e^{m F(\hat g, \theta)}] \le " + TOSSES + r" e^{m F(j/m, \theta)}.$$",
    "kl-moment": MEAN + r"""Then $$E[e^{m\,\mathrm{kl}(\hat g \| \theta)}]
        \le \sum_{j=0}^m \binom{m}{j} (j/m)^j (1 - j/m)^{m - j}.$$""",
}  # fmt: skip
