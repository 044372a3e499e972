"""Where the results were published, for the bibliography of a handout. The proofs here may differ from those."""

AZUMA = "Azuma (1967). Weighted sums of certain dependent random variables. Tôhoku Mathematical Journal 19."
BENNETT = (
    "Bennett (1962). Probability inequalities for the sum of independent random variables. Journal of the American "
    "Statistical Association 57."
)
CATONI = "Catoni (2007). PAC-Bayesian supervised classification. IMS Lecture Notes–Monograph Series 56."
DZIUGAITE_ROY = (
    "Dziugaite and Roy (2017). Computing nonvacuous generalization bounds for deep (stochastic) neural networks with "
    "many more parameters than training data. UAI."
)
HOEFFDING = (
    "Hoeffding (1963). Probability inequalities for sums of bounded random variables. Journal of the American "
    "Statistical Association 58."
)
LANGFORD_CARUANA = "Langford and Caruana (2001). (Not) bounding the true error. NIPS."
MASEGOSA = "Masegosa et al. (2020). Second order PAC-Bayesian bounds for the weighted majority vote. NeurIPS."
MAURER = "Maurer (2004). A note on the PAC Bayesian theorem. arXiv cs/0411099."
MCALLESTER = "McAllester (1999). PAC-Bayesian model averaging. COLT."
MCDIARMID = "McDiarmid (1989). On the method of bounded differences. Surveys in Combinatorics."
ROBBINS = "Robbins (1955). A remark on Stirling's formula. American Mathematical Monthly 62."
SEEGER = (
    "Seeger (2002). PAC-Bayesian generalisation error bounds for Gaussian process classification. Journal of Machine "
    "Learning Research 3."
)
SELDIN = "Seldin et al. (2012). PAC-Bayesian inequalities for martingales. IEEE Transactions on Information Theory 58."
THIEMANN = "Thiemann et al. (2017). A strongly quasiconvex PAC-Bayesian bound. ALT."
TOLSTIKHIN_SELDIN = "Tolstikhin and Seldin (2013). PAC-Bayes-empirical-Bernstein inequality. NIPS."
VILLE = "Ville (1939). Étude critique de la notion de collectif. Gauthier-Villars."
XU_RAGINSKY = (
    "Xu and Raginsky (2017). Information-theoretic analysis of generalization capability of learning algorithms. NIPS."
)
