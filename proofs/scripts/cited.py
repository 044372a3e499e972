"""A result that rests on a cited fact, and says so. Print it with `pbsym derive proofs/scripts/cited.py`."""

from pbsym import NAT, Proof, Var, exp, for_all, if_then, log, ops

m, n = Var("m", NAT), Var("n", NAT)

proof = Proof("log-factorial", "The cost of naming a permutation")
proof.assume(n >= 1)
proof.cite(for_all(m, if_then(m >= 1, ops.factorial(m) >= (m / exp(1)) ** m)), "Stirling's estimate")
chain = proof.chain(log(ops.factorial(n)), "The logarithm is increasing, so")
chain.ge(log((n / exp(1)) ** n), by="Stirling's estimate")
chain.eq(n * log(n) - n)
log_factorial = proof.qed()
