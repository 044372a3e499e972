(* Generated from the kernel's own terms by `confirm.py --update`. Do not edit. *)
From Pbsym Require Export Model.

Definition Axiom_witness : Prop := forall (R : realType) dT (T : measurableType dT) (A' : (T -> Prop)) (w' : T),
  ((A' w') -> (exists x' : T, (A' x'))).

Definition Axiom_choose : Prop := forall (R : realType) dT (T : measurableType dT) (A' : (T -> Prop)) (c' : Prop),
  ((exists x' : T, (A' x')) -> ((forall w' : T, ((A' w') -> c')) -> c')).

Definition Axiom_choice : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (A' : (T -> (U -> Prop))),
  ((forall w' : T, (exists z' : U, ((A' w') z'))) -> (exists f' : (T -> U), (forall w' : T, ((A' w') (f' w'))))).

Definition Axiom_induction : Prop := forall (R : realType) (A' : ((ext R) -> Prop)) (n' : nat),
  ((A' (fin (0 : R))) -> ((forall n'' : nat, ((A' (fin (n''%:R : R))) -> (A' (xadd (fin (n''%:R : R)) (fin (1 : R)))))) -> (A' (fin (n'%:R : R))))).

Definition Axiom_first_case : Prop := forall (R : realType) dT (T : measurableType dT) (c' : Prop) (w' : T) (v' : T),
  (c' -> ((xite c' w' v') = w')).

Definition Axiom_second_case : Prop := forall (R : realType) dT (T : measurableType dT) (c' : Prop) (w' : T) (v' : T),
  ((not c') -> ((xite c' w' v') = v')).

Definition Axiom_first_of_pair : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (w' : T) (z' : U),
  ((fst (pair w' z')) = w').

Definition Axiom_second_of_pair : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (w' : T) (z' : U),
  ((snd (pair w' z')) = z').

Definition Axiom_exp_add : Prop := forall (R : realType) (x' : R) (y' : R),
  ((xexp (xadd (fin x') (fin y'))) = (xmul (xexp (fin x')) (xexp (fin y')))).

Definition Axiom_exp_increasing : Prop := forall (R : realType) (x' : R) (y' : R),
  ((xlt (fin x') (fin y')) -> (xlt (xexp (fin x')) (xexp (fin y')))).

Definition Axiom_log_domain : Prop := forall (R : realType) (a' : (ext R)),
  ((xle (xlog a') (xlog a')) -> (xlt (fin (0 : R)) a')).

Definition Axiom_exp_log : Prop := forall (R : realType) (x' : R),
  ((xlt (fin (0 : R)) (fin x')) -> ((xexp (xlog (fin x'))) = (fin x'))).

Definition Axiom_square_root : Prop := forall (R : realType) (x' : R),
  ((xle (fin (0 : R)) (fin x')) -> ((xle (fin (0 : R)) (xsqrt (fin x'))) /\ ((xpower (xsqrt (fin x')) (fin (2 : R))) = (fin x')))).

Definition Axiom_power_add : Prop := forall (R : realType) (x' : R) (m' : nat) (n' : nat),
  ((xpower (fin x') (xadd (fin (m'%:R : R)) (fin (n'%:R : R)))) = (xmul (xpower (fin x') (fin (m'%:R : R))) (xpower (fin x') (fin (n'%:R : R))))).

Definition Axiom_real_power : Prop := forall (R : realType) (x' : R) (y' : R),
  ((xlt (fin (0 : R)) (fin x')) -> ((xpower (fin x') (fin y')) = (xexp (xmul (fin y') (xlog (fin x')))))).

Definition Axiom_power_of_zero : Prop := forall (R : realType) (y' : R),
  ((xlt (fin (0 : R)) (fin y')) -> ((xpower (fin (0 : R)) (fin y')) = (fin (0 : R)))).

Definition Axiom_factorial_step : Prop := forall (R : realType) (n' : nat),
  ((xfactorial (xadd (fin (n'%:R : R)) (fin (1 : R)))) = (xmul (xadd (fin (n'%:R : R)) (fin (1 : R))) (xfactorial (fin (n'%:R : R))))).

Definition Axiom_binomial_value : Prop := forall (R : realType) (k' : int) (n' : nat),
  (((xle (fin (0 : R)) (fin (k'%:~R : R))) /\ (xle (fin (k'%:~R : R)) (fin (n'%:R : R)))) -> ((xmul (xmul (xbinomial (fin (n'%:R : R)) (fin (k'%:~R : R))) (xfactorial (fin (k'%:~R : R)))) (xfactorial (xsub (fin (n'%:R : R)) (fin (k'%:~R : R))))) = (xfactorial (fin (n'%:R : R))))).

Definition Axiom_binomial_outside : Prop := forall (R : realType) (k' : int) (n' : nat),
  (((xlt (fin (k'%:~R : R)) (fin (0 : R))) \/ (xlt (fin (n'%:R : R)) (fin (k'%:~R : R)))) -> ((xbinomial (fin (n'%:R : R)) (fin (k'%:~R : R))) = (fin (0 : R)))).

Definition Axiom_floor_bounds : Prop := forall (R : realType) (x' : R),
  (((xle (xfloor (fin x')) (fin x')) /\ (xlt (fin x') (xadd (xfloor (fin x')) (fin (1 : R))))) /\ ((xceiling (fin x')) = (xneg (xfloor (xneg (fin x')))))).

Definition Axiom_gamma_range : Prop := forall (R : realType) (x' : R),
  ((xlt (fin (0 : R)) (fin x')) -> ((xfinite (xgamma (fin x'))) /\ ((xlt (fin (0 : R)) (xgamma (fin x'))) /\ ((xfinite (xdigamma (fin x'))) /\ (xfinite (xderivative (fun u' : R => (xdigamma (fin u'))) (fin x'))))))).

Definition Axiom_gamma_step : Prop := forall (R : realType) (x' : R),
  ((xlt (fin (0 : R)) (fin x')) -> ((xgamma (xadd (fin x') (fin (1 : R)))) = (xmul (fin x') (xgamma (fin x'))))).

Definition Axiom_sum_empty : Prop := forall (R : realType) (j' : int) (i' : int) (f' : ((ext R) -> (ext R))),
  ((xlt (fin (j'%:~R : R)) (fin (i'%:~R : R))) -> ((xsum (fin (i'%:~R : R)) (fin (j'%:~R : R)) (fun x' : int => (f' (fin (x'%:~R : R))))) = (fin (0 : R)))).

Definition Axiom_sum_last : Prop := forall (R : realType) (i' : int) (j' : int) (f' : ((ext R) -> (ext R))),
  ((xle (fin (i'%:~R : R)) (fin (j'%:~R : R))) -> ((xsum (fin (i'%:~R : R)) (fin (j'%:~R : R)) (fun x' : int => (f' (fin (x'%:~R : R))))) = (xadd (xsum (fin (i'%:~R : R)) (xsub (fin (j'%:~R : R)) (fin (1 : R))) (fun x' : int => (f' (fin (x'%:~R : R))))) (f' (fin (j'%:~R : R)))))).

Definition Axiom_product_empty : Prop := forall (R : realType) (j' : int) (i' : int) (f' : ((ext R) -> (ext R))),
  ((xlt (fin (j'%:~R : R)) (fin (i'%:~R : R))) -> ((xproduct (fin (i'%:~R : R)) (fin (j'%:~R : R)) (fun x' : int => (f' (fin (x'%:~R : R))))) = (fin (1 : R)))).

Definition Axiom_product_last : Prop := forall (R : realType) (i' : int) (j' : int) (f' : ((ext R) -> (ext R))),
  ((xle (fin (i'%:~R : R)) (fin (j'%:~R : R))) -> ((xproduct (fin (i'%:~R : R)) (fin (j'%:~R : R)) (fun x' : int => (f' (fin (x'%:~R : R))))) = (xmul (xproduct (fin (i'%:~R : R)) (xsub (fin (j'%:~R : R)) (fin (1 : R))) (fun x' : int => (f' (fin (x'%:~R : R))))) (f' (fin (j'%:~R : R)))))).

Definition Axiom_absolute_series : Prop := forall (R : realType) (i' : int) (phi' : ((ext R) -> (ext R))),
  ((xfinite (xintegral (xcounting : (meas R R)) (fun u' : R => (xite (xle (fin (i'%:~R : R)) (fin u')) (phi' (fin u')) (fin (0 : R)))))) -> ((xsum (fin (i'%:~R : R)) (xinfinity : (ext R)) (fun k' : int => (phi' (fin (k'%:~R : R))))) = (xintegral (xcounting : (meas R R)) (fun u' : R => (xite (xle (fin (i'%:~R : R)) (fin u')) (phi' (fin u')) (fin (0 : R))))))).

Definition Axiom_nonnegative_series : Prop := forall (R : realType) (i' : int) (f' : ((ext R) -> (ext R))),
  ((forall k' : int, ((xle (fin (i'%:~R : R)) (fin (k'%:~R : R))) -> (xle (fin (0 : R)) (f' (fin (k'%:~R : R)))))) -> ((xsum (fin (i'%:~R : R)) (xinfinity : (ext R)) (fun x' : int => (f' (fin (x'%:~R : R))))) = (xsupremum (fun j' : int => (xle (fin (i'%:~R : R)) (fin (j'%:~R : R)))) (fun j' : int => (xsum (fin (i'%:~R : R)) (fin (j'%:~R : R)) (fun x' : int => (f' (fin (x'%:~R : R))))))))).

Definition Axiom_supremum_upper : Prop := forall (R : realType) dT (T : measurableType dT) (A' : (T -> Prop)) (w' : T) (f' : (T -> (ext R))),
  ((A' w') -> ((forall w'' : T, ((A' w'') -> (xle (f' w'') (f' w'')))) -> (xle (f' w') (xsupremum (fun x' : T => (A' x')) (fun x' : T => (f' x')))))).

Definition Axiom_supremum_least : Prop := forall (R : realType) dT (T : measurableType dT) (A' : (T -> Prop)) (f' : (T -> (ext R))) (a' : (ext R)),
  ((forall w' : T, ((A' w') -> (xle (f' w') a'))) -> ((xle a' a') -> (xle (xsupremum (fun x' : T => (A' x')) (fun x' : T => (f' x'))) a'))).

Definition Axiom_infimum_lower : Prop := forall (R : realType) dT (T : measurableType dT) (A' : (T -> Prop)) (w' : T) (f' : (T -> (ext R))),
  ((A' w') -> ((forall w'' : T, ((A' w'') -> (xle (f' w'') (f' w'')))) -> (xle (xinfimum (fun x' : T => (A' x')) (fun x' : T => (f' x'))) (f' w')))).

Definition Axiom_infimum_greatest : Prop := forall (R : realType) dT (T : measurableType dT) (A' : (T -> Prop)) (a' : (ext R)) (f' : (T -> (ext R))),
  ((forall w' : T, ((A' w') -> (xle a' (f' w')))) -> ((xle a' a') -> (xle a' (xinfimum (fun x' : T => (A' x')) (fun x' : T => (f' x')))))).

Definition Axiom_derivative_constant : Prop := forall (R : realType) (y' : R) (x' : R),
  ((xderivative (fun u' : R => (fin y')) (fin x')) = (fin (0 : R))).

Definition Axiom_derivative_identity : Prop := forall (R : realType) (x' : R),
  ((xderivative (fun u' : R => (fin u')) (fin x')) = (fin (1 : R))).

Definition Axiom_derivative_add : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R) (psi' : ((ext R) -> (ext R))),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xfinite (xderivative (fun x'' : R => (psi' (fin x''))) (fin x'))) -> ((xderivative (fun u' : R => (xadd (phi' (fin u')) (psi' (fin u')))) (fin x')) = (xadd (xderivative (fun x'' : R => (phi' (fin x''))) (fin x')) (xderivative (fun x'' : R => (psi' (fin x''))) (fin x')))))).

Definition Axiom_derivative_mul : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R) (psi' : ((ext R) -> (ext R))),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xfinite (xderivative (fun x'' : R => (psi' (fin x''))) (fin x'))) -> ((xderivative (fun u' : R => (xmul (phi' (fin u')) (psi' (fin u')))) (fin x')) = (xadd (xmul (xderivative (fun x'' : R => (phi' (fin x''))) (fin x')) (psi' (fin x'))) (xmul (phi' (fin x')) (xderivative (fun x'' : R => (psi' (fin x''))) (fin x'))))))).

Definition Axiom_derivative_div : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R) (psi' : ((ext R) -> (ext R))),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xfinite (xderivative (fun x'' : R => (psi' (fin x''))) (fin x'))) -> (((psi' (fin x')) <> (fin (0 : R))) -> ((xderivative (fun u' : R => (xdiv (phi' (fin u')) (psi' (fin u')))) (fin x')) = (xdiv (xsub (xmul (xderivative (fun x'' : R => (phi' (fin x''))) (fin x')) (psi' (fin x'))) (xmul (phi' (fin x')) (xderivative (fun x'' : R => (psi' (fin x''))) (fin x')))) (xpower (psi' (fin x')) (fin (2 : R)))))))).

Definition Axiom_derivative_real_power : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R) (psi' : ((ext R) -> (ext R))),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xfinite (xderivative (fun x'' : R => (psi' (fin x''))) (fin x'))) -> ((xlt (fin (0 : R)) (phi' (fin x'))) -> ((xderivative (fun u' : R => (xpower (phi' (fin u')) (psi' (fin u')))) (fin x')) = (xmul (xpower (phi' (fin x')) (psi' (fin x'))) (xadd (xmul (xderivative (fun x'' : R => (psi' (fin x''))) (fin x')) (xlog (phi' (fin x')))) (xdiv (xmul (psi' (fin x')) (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) (phi' (fin x'))))))))).

Definition Axiom_derivative_exp : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xderivative (fun u' : R => (xexp (phi' (fin u')))) (fin x')) = (xmul (xexp (phi' (fin x'))) (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))))).

Definition Axiom_derivative_log : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xlt (fin (0 : R)) (phi' (fin x'))) -> ((xderivative (fun u' : R => (xlog (phi' (fin u')))) (fin x')) = (xmul (xdiv (fin (1 : R)) (phi' (fin x'))) (xderivative (fun x'' : R => (phi' (fin x''))) (fin x')))))).

Definition Axiom_derivative_sin : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xderivative (fun u' : R => (xsin (phi' (fin u')))) (fin x')) = (xmul (xcos (phi' (fin x'))) (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))))).

Definition Axiom_derivative_cos : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xderivative (fun u' : R => (xcos (phi' (fin u')))) (fin x')) = (xmul (xneg (xsin (phi' (fin x')))) (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))))).

Definition Axiom_derivative_atan : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xderivative (fun u' : R => (xatan (phi' (fin u')))) (fin x')) = (xmul (xdiv (fin (1 : R)) (xadd (fin (1 : R)) (xpower (phi' (fin x')) (fin (2 : R))))) (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))))).

Definition Axiom_chain_rule : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R) (psi' : ((ext R) -> (ext R))),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xfinite (xderivative (fun x'' : R => (psi' (fin x''))) (phi' (fin x')))) -> ((xderivative (fun u' : R => (psi' (phi' (fin u')))) (fin x')) = (xmul (xderivative (fun x'' : R => (psi' (fin x''))) (phi' (fin x'))) (xderivative (fun x'' : R => (phi' (fin x''))) (fin x')))))).

Definition Axiom_derivative_local : Prop := forall (R : realType) (s' : R) (x' : R) (phi' : ((ext R) -> (ext R))) (psi' : ((ext R) -> (ext R))),
  ((xlt (fin (0 : R)) (fin s')) -> ((forall u' : R, ((xlt (xabs (xsub (fin u') (fin x'))) (fin s')) -> ((phi' (fin u')) = (psi' (fin u'))))) -> ((xderivative (fun x'' : R => (phi' (fin x''))) (fin x')) = (xderivative (fun x'' : R => (psi' (fin x''))) (fin x'))))).

Definition Axiom_mean_value : Prop := forall (R : realType) (x' : R) (y' : R) (phi' : ((ext R) -> (ext R))),
  ((xlt (fin x') (fin y')) -> ((forall u' : R, (((xle (fin x') (fin u')) /\ (xle (fin u') (fin y'))) -> (xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin u'))))) -> (exists u' : R, ((xlt (fin x') (fin u')) /\ ((xlt (fin u') (fin y')) /\ ((xsub (phi' (fin y')) (phi' (fin x'))) = (xmul (xderivative (fun x'' : R => (phi' (fin x''))) (fin u')) (xsub (fin y') (fin x'))))))))).

Definition Axiom_derivative_gamma : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xlt (fin (0 : R)) (phi' (fin x'))) -> ((xderivative (fun u' : R => (xgamma (phi' (fin u')))) (fin x')) = (xmul (xmul (xgamma (phi' (fin x'))) (xdigamma (phi' (fin x')))) (xderivative (fun x'' : R => (phi' (fin x''))) (fin x')))))).

Definition Axiom_limit_continuous : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R),
  ((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) -> ((xlimit (fun x'' : R => (phi' (fin x''))) (fin x')) = (phi' (fin x')))).

Definition Axiom_difference_quotient : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R) (psi' : ((ext R) -> (ext R))),
  ((((phi' (fin x')) = (fin (0 : R))) /\ ((psi' (fin x')) = (fin (0 : R)))) -> (((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) /\ (xfinite (xderivative (fun x'' : R => (psi' (fin x''))) (fin x')))) -> (((xderivative (fun x'' : R => (psi' (fin x''))) (fin x')) <> (fin (0 : R))) -> ((xlimit (fun u' : R => (xdiv (phi' (fin u')) (psi' (fin u')))) (fin x')) = (xdiv (xderivative (fun x'' : R => (phi' (fin x''))) (fin x')) (xderivative (fun x'' : R => (psi' (fin x''))) (fin x'))))))).

Definition Axiom_l_hospital : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))) (x' : R) (psi' : ((ext R) -> (ext R))) (y' : R),
  ((((phi' (fin x')) = (fin (0 : R))) /\ ((psi' (fin x')) = (fin (0 : R)))) -> (((xfinite (xderivative (fun x'' : R => (phi' (fin x''))) (fin x'))) /\ (xfinite (xderivative (fun x'' : R => (psi' (fin x''))) (fin x')))) -> (((xlimit (fun u' : R => (xdiv (xderivative (fun x'' : R => (phi' (fin x''))) (fin u')) (xderivative (fun x'' : R => (psi' (fin x''))) (fin u')))) (fin x')) = (fin y')) -> ((xlimit (fun u' : R => (xdiv (phi' (fin u')) (psi' (fin u')))) (fin x')) = (fin y'))))).

Definition Axiom_measurable_constant : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (z' : U),
  (xmeasurable (fun w' : T => z')).

Definition Axiom_measurable_identity : Prop := forall (R : realType) dT (T : measurableType dT),
  (xmeasurable (fun w' : T => w')).

Definition Axiom_measurable_first : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU),
  (xmeasurable (fun p' : (T * U)%type => (fst p'))).

Definition Axiom_measurable_second : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU),
  (xmeasurable (fun p' : (T * U)%type => (snd p'))).

Definition Axiom_measurable_item : Prop := forall (R : realType) dT (T : measurableType dT) (i' : int),
  (xmeasurable (fun S' : (sequences T) => (xitem S' (fin (i'%:~R : R))))).

Definition Axiom_measurable_density : Prop := forall (R : realType) dT (T : measurableType dT) (nu' : (meas R T)) (mu' : (meas R T)),
  (xmeasurable (fun w' : T => (xdensity nu' mu' w'))).

Definition Axiom_measurable_composition : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) dV (V : measurableType dV) (g' : (U -> V)) (X' : (T -> U)),
  ((xmeasurable (fun x' : U => (g' x'))) -> ((xmeasurable (fun x' : T => (X' x'))) -> (xmeasurable (fun w' : T => (g' (X' w')))))).

Definition Axiom_measurable_pair : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) dV (V : measurableType dV) (X' : (T -> U)) (Y' : (T -> V)),
  ((xmeasurable (fun x' : T => (X' x'))) -> ((xmeasurable (fun x' : T => (Y' x'))) -> (xmeasurable (fun w' : T => (pair (X' w') (Y' w')))))).

Definition Axiom_measurable_add : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> ((xmeasurable (fun x' : T => (g' x'))) -> (xmeasurable (fun w' : T => (xadd (f' w') (g' w')))))).

Definition Axiom_measurable_mul : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> ((xmeasurable (fun x' : T => (g' x'))) -> (xmeasurable (fun w' : T => (xmul (f' w') (g' w')))))).

Definition Axiom_measurable_div : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> ((xmeasurable (fun x' : T => (g' x'))) -> (xmeasurable (fun w' : T => (xdiv (f' w') (g' w')))))).

Definition Axiom_measurable_power : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> ((xmeasurable (fun x' : T => (g' x'))) -> (xmeasurable (fun w' : T => (xpower (f' w') (g' w')))))).

Definition Axiom_measurable_exp : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> (xmeasurable (fun w' : T => (xexp (f' w'))))).

Definition Axiom_measurable_log : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> (xmeasurable (fun w' : T => (xlog (f' w'))))).

Definition Axiom_measurable_sqrt : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> (xmeasurable (fun w' : T => (xsqrt (f' w'))))).

Definition Axiom_measurable_sin : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> (xmeasurable (fun w' : T => (xsin (f' w'))))).

Definition Axiom_measurable_cos : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> (xmeasurable (fun w' : T => (xcos (f' w'))))).

Definition Axiom_measurable_gamma : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> (xmeasurable (fun w' : T => (xgamma (f' w'))))).

Definition Axiom_measurable_factorial : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> (xmeasurable (fun w' : T => (xfactorial (f' w'))))).

Definition Axiom_measurable_binomial : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> ((xmeasurable (fun x' : T => (g' x'))) -> (xmeasurable (fun w' : T => (xbinomial (f' w') (g' w')))))).

Definition Axiom_measurable_le : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> ((xmeasurable (fun x' : T => (g' x'))) -> (xmeasurable (fun w' : T => (xle (f' w') (g' w')))))).

Definition Axiom_measurable_ite : Prop := forall (R : realType) dT (T : measurableType dT) (A' : (T -> Prop)) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (A' x'))) -> ((xmeasurable (fun x' : T => (f' x'))) -> ((xmeasurable (fun x' : T => (g' x'))) -> (xmeasurable (fun w' : T => (xite (A' w') (f' w') (g' w'))))))).

Definition Axiom_measurable_integral : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (f' : (T -> (U -> (ext R)))) (nu' : (meas R U)),
  ((xmeasurable (fun p' : (T * U)%type => ((f' (fst p')) (snd p')))) -> (xmeasurable (fun w' : T => (xintegral nu' (fun x' : U => ((f' w') x')))))).

Definition Axiom_measurable_supremum : Prop := forall (R : realType) dT (T : measurableType dT) (I' : ((ext R) -> Prop)) (X' : ((ext R) -> (T -> (ext R)))),
  ((forall k' : int, ((I' (fin (k'%:~R : R))) -> (xmeasurable (fun x' : T => ((X' (fin (k'%:~R : R))) x'))))) -> (xmeasurable (fun w' : T => (xsupremum (fun x' : int => (I' (fin (x'%:~R : R)))) (fun k' : int => ((X' (fin (k'%:~R : R))) w')))))).

Definition Axiom_measurable_on_integers : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))),
  (xmeasurable (fun u' : R => (xite (xis_integer (fin u')) (phi' (fin u')) (fin (0 : R))))).

Definition Axiom_everywhere : Prop := forall (R : realType) dT (T : measurableType dT) (A' : (T -> Prop)) (mu' : (meas R T)),
  ((forall w' : T, (A' w')) -> (xalmost_everywhere mu' (fun w' : T => (A' w')))).

Definition Axiom_almost_consequence : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)) (A' : (T -> Prop)) (B' : (T -> Prop)),
  ((xalmost_everywhere mu' (fun w' : T => (A' w'))) -> ((xalmost_everywhere mu' (fun w' : T => ((A' w') -> (B' w')))) -> (xalmost_everywhere mu' (fun w' : T => (B' w'))))).

Definition Axiom_total_mass : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)),
  (((xintegral mu' (fun w' : T => (fin (1 : R)))) = (fin (1 : R))) -> (xis_probability mu')).

Definition Axiom_expectation_constant : Prop := forall (R : realType) dT (T : measurableType dT) (P' : (meas R T)) (a' : (ext R)),
  (xis_probability P') -> ((xintegral P' (fun w' : T => a')) = a').

Definition Axiom_integral_zero : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)),
  ((xintegral mu' (fun w' : T => (fin (0 : R)))) = (fin (0 : R))).

Definition Axiom_integral_congruence : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  ((xalmost_everywhere mu' (fun w' : T => ((f' w') = (g' w')))) -> ((xintegral mu' (fun w' : T => (f' w'))) = (xintegral mu' (fun w' : T => (g' w'))))).

Definition Axiom_integral_add : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)) (g' : (T -> (ext R))) (f' : (T -> (ext R))),
  ((xfinite (xintegral mu' (fun w' : T => (g' w')))) -> ((xintegral mu' (fun w' : T => (xadd (f' w') (g' w')))) = (xadd (xintegral mu' (fun w' : T => (f' w'))) (xintegral mu' (fun w' : T => (g' w')))))).

Definition Axiom_integral_scale : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)) (f' : (T -> (ext R))) (x' : R),
  (((xfinite (xintegral mu' (fun w' : T => (f' w')))) \/ ((fin x') <> (fin (0 : R)))) -> ((xintegral mu' (fun w' : T => (xmul (fin x') (f' w')))) = (xmul (fin x') (xintegral mu' (fun w' : T => (f' w')))))).

Definition Axiom_integral_nonnegative : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))) (mu' : (meas R T)),
  ((xmeasurable (fun x' : T => (f' x'))) -> ((xalmost_everywhere mu' (fun w' : T => (xle (fin (0 : R)) (f' w')))) -> (xle (fin (0 : R)) (xintegral mu' (fun w' : T => (f' w')))))).

Definition Axiom_integral_monotone : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  ((xalmost_everywhere mu' (fun w' : T => (xle (f' w') (g' w')))) -> ((xle (xintegral mu' (fun w' : T => (f' w'))) (xintegral mu' (fun w' : T => (f' w')))) -> ((xle (xintegral mu' (fun w' : T => (g' w'))) (xintegral mu' (fun w' : T => (g' w')))) -> (xle (xintegral mu' (fun w' : T => (f' w'))) (xintegral mu' (fun w' : T => (g' w'))))))).

Definition Axiom_integral_vanishes : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)) (f' : (T -> (ext R))),
  ((xalmost_everywhere mu' (fun w' : T => (xle (fin (0 : R)) (f' w')))) -> (((xintegral mu' (fun w' : T => (f' w'))) = (fin (0 : R))) -> (xalmost_everywhere mu' (fun w' : T => ((f' w') = (fin (0 : R))))))).

Definition Axiom_integrable_finite : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)) (f' : (T -> (ext R))),
  ((xfinite (xintegral mu' (fun w' : T => (f' w')))) -> (xalmost_everywhere mu' (fun w' : T => (xfinite (f' w'))))).

Definition Axiom_integrable_absolute : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)) (f' : (T -> (ext R))),
  ((xfinite (xintegral mu' (fun w' : T => (f' w')))) -> (xfinite (xintegral mu' (fun w' : T => (xabs (f' w')))))).

Definition Axiom_dominated : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))) (mu' : (meas R T)) (g' : (T -> (ext R))),
  ((xmeasurable (fun x' : T => (f' x'))) -> ((xalmost_everywhere mu' (fun w' : T => (xle (xabs (f' w')) (g' w')))) -> ((xfinite (xintegral mu' (fun w' : T => (g' w')))) -> (xfinite (xintegral mu' (fun w' : T => (f' w'))))))).

Definition Axiom_monotone_convergence : Prop := forall (R : realType) dT (T : measurableType dT) (X' : ((ext R) -> (T -> (ext R)))) (mu' : (meas R T)),
  ((forall k' : int, ((xle (fin (0 : R)) (fin (k'%:~R : R))) -> (xmeasurable (fun x' : T => ((X' (fin (k'%:~R : R))) x'))))) -> ((forall k' : int, (forall w' : T, ((xle (fin (0 : R)) (fin (k'%:~R : R))) -> ((xle (fin (0 : R)) ((X' (fin (k'%:~R : R))) w')) /\ (xle ((X' (fin (k'%:~R : R))) w') ((X' (xadd (fin (k'%:~R : R)) (fin (1 : R)))) w')))))) -> ((xintegral mu' (fun w' : T => (xsupremum (fun k' : int => (xle (fin (0 : R)) (fin (k'%:~R : R)))) (fun k' : int => ((X' (fin (k'%:~R : R))) w'))))) = (xsupremum (fun k' : int => (xle (fin (0 : R)) (fin (k'%:~R : R)))) (fun k' : int => (xintegral mu' (fun w' : T => ((X' (fin (k'%:~R : R))) w')))))))).

Definition Axiom_differentiation_under_integral : Prop := forall (R : realType) dT (T : measurableType dT) (s' : R) (f' : ((ext R) -> (T -> (ext R)))) (mu' : (meas R T)) (x' : R) (g' : (T -> (ext R))),
  ((xlt (fin (0 : R)) (fin s')) -> ((forall u' : R, (xmeasurable (fun x'' : T => ((f' (fin u')) x'')))) -> ((xfinite (xintegral mu' (fun w' : T => ((f' (fin x')) w')))) -> ((xalmost_everywhere mu' (fun w' : T => (forall u' : R, ((xlt (xabs (xsub (fin u') (fin x'))) (fin s')) -> (xle (xabs (xderivative (fun v' : R => ((f' (fin v')) w')) (fin u'))) (g' w')))))) -> ((xfinite (xintegral mu' (fun w' : T => (g' w')))) -> ((xderivative (fun u' : R => (xintegral mu' (fun w' : T => ((f' (fin u')) w')))) (fin x')) = (xintegral mu' (fun w' : T => (xderivative (fun u' : R => ((f' (fin u')) w')) (fin x')))))))))).

Definition Axiom_measure_equality : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)) (nu' : (meas R T)),
  ((forall A' : (T -> Prop), ((xmeasurable (fun x' : T => (A' x'))) -> ((xintegral mu' (fun w' : T => (xite (A' w') (fin (1 : R)) (fin (0 : R))))) = (xintegral nu' (fun w' : T => (xite (A' w') (fin (1 : R)) (fin (0 : R)))))))) -> (mu' = nu')).

Definition Axiom_density_nonnegative : Prop := forall (R : realType) dT (T : measurableType dT) (nu' : (meas R T)) (mu' : (meas R T)) (w' : T),
  (xle (fin (0 : R)) (xdensity nu' mu' w')).

Definition Axiom_radon_nikodym : Prop := forall (R : realType) dT (T : measurableType dT) (nu' : (meas R T)) (mu' : (meas R T)) (f' : (T -> (ext R))),
  ((xabsolutely_continuous nu' mu') -> ((xintegral nu' (fun w' : T => (f' w'))) = (xintegral mu' (fun w' : T => (xite (xlt (fin (0 : R)) (xdensity nu' mu' w')) (xmul (f' w') (xdensity nu' mu' w')) (fin (0 : R))))))).

Definition Axiom_tonelli : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (f' : (T -> (U -> (ext R)))) (mu' : (meas R T)) (nu' : (meas R U)),
  ((xmeasurable (fun p' : (T * U)%type => ((f' (fst p')) (snd p')))) -> ((forall w' : T, (forall z' : U, (xle (fin (0 : R)) ((f' w') z')))) -> ((xintegral mu' (fun w' : T => (xintegral nu' (fun x' : U => ((f' w') x'))))) = (xintegral nu' (fun z' : U => (xintegral mu' (fun w' : T => ((f' w') z')))))))).

Definition Axiom_weighted_null_sets : Prop := forall (R : realType) dT (T : measurableType dT) (g' : (T -> (ext R))) (mu' : (meas R T)) (A' : (T -> Prop)),
  (((xmeasurable (fun x' : T => (g' x'))) /\ ((forall w' : T, (xfinite (g' w'))) /\ (forall w' : T, (xle (fin (0 : R)) (g' w'))))) -> ((xalmost_everywhere (xwith_density mu' (fun x' : T => (g' x'))) (fun x' : T => (A' x'))) = (xalmost_everywhere mu' (fun w' : T => ((xlt (fin (0 : R)) (g' w')) -> (A' w')))))).

Definition Axiom_weighted_ratio : Prop := forall (R : realType) dT (T : measurableType dT) (g' : (T -> (ext R))) (h' : (T -> (ext R))) (mu' : (meas R T)),
  (((xmeasurable (fun x' : T => (g' x'))) /\ ((forall w' : T, (xfinite (g' w'))) /\ (forall w' : T, (xle (fin (0 : R)) (g' w'))))) -> (((xmeasurable (fun x' : T => (h' x'))) /\ ((forall w' : T, (xfinite (h' w'))) /\ (forall w' : T, (xle (fin (0 : R)) (h' w'))))) -> ((forall w' : T, ((xlt (fin (0 : R)) (g' w')) -> (xlt (fin (0 : R)) (h' w')))) -> ((xabsolutely_continuous (xwith_density mu' (fun x' : T => (g' x'))) (xwith_density mu' (fun x' : T => (h' x')))) /\ (xalmost_everywhere (xwith_density mu' (fun x' : T => (g' x'))) (fun w' : T => ((xdensity (xwith_density mu' (fun x' : T => (g' x'))) (xwith_density mu' (fun x' : T => (h' x'))) w') = (xdiv (g' w') (h' w'))))))))).

Definition Axiom_unit_weight : Prop := forall (R : realType) dT (T : measurableType dT) (mu' : (meas R T)),
  ((xwith_density mu' (fun w' : T => (fin (1 : R)))) = mu').

Definition Axiom_countable_null : Prop := forall (R : realType) (x' : R),
  (xalmost_everywhere (xlebesgue : (meas R R)) (fun u' : R => ((not (xis_integer (fin u'))) /\ ((fin u') <> (fin x'))))).

Definition Axiom_counting_null_sets : Prop := forall (R : realType) (A' : ((ext R) -> Prop)),
  ((xalmost_everywhere (xcounting : (meas R R)) (fun x' : R => (A' (fin x')))) = (forall u' : R, ((xis_integer (fin u')) -> (A' (fin u'))))).

Definition Axiom_counting_sum : Prop := forall (R : realType) (i' : int) (j' : int) (phi' : ((ext R) -> (ext R))),
  ((forall u' : R, ((xis_integer (fin u')) -> (((xlt (fin u') (fin (i'%:~R : R))) \/ (xlt (fin (j'%:~R : R)) (fin u'))) -> ((phi' (fin u')) = (fin (0 : R)))))) -> ((xintegral (xcounting : (meas R R)) (fun x' : R => (phi' (fin x')))) = (xsum (fin (i'%:~R : R)) (fin (j'%:~R : R)) (fun k' : int => (phi' (fin (k'%:~R : R))))))).

Definition Axiom_point_mass : Prop := forall (R : realType) (x' : R) (phi' : ((ext R) -> (ext R))) (A' : ((ext R) -> Prop)),
  (((xintegral (xdirac (fin x')) (fun x'' : R => (phi' (fin x'')))) = (phi' (fin x'))) /\ ((xalmost_everywhere (xdirac (fin x')) (fun x'' : R => (A' (fin x'')))) = (A' (fin x')))).

Definition Axiom_point_mass_density : Prop := forall (R : realType) (i' : int),
  ((xdirac (fin (i'%:~R : R))) = (xwith_density (xcounting : (meas R R)) (fun u' : R => (xite ((fin u') = (fin (i'%:~R : R))) (fin (1 : R)) (fin (0 : R)))))).

Definition Axiom_product_marginals : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (f' : (T -> (ext R))) (Q' : (meas R T)) (Q2' : (meas R U)),
  (xis_probability Q') -> (xis_probability Q2') -> ((xmeasurable (fun x' : T => (f' x'))) -> (((xintegral (xproduct_measure Q' Q2') (fun z' : (T * U)%type => (f' (fst z')))) = (xintegral Q' (fun x' : T => (f' x')))) /\ ((xintegral (xproduct_measure Q2' Q') (fun z' : (U * T)%type => (f' (snd z')))) = (xintegral Q' (fun x' : T => (f' x')))))).

Definition Axiom_product_continuous : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (Q' : (meas R T)) (Q2' : (meas R U)) (P' : (meas R T)) (P2' : (meas R U)),
  (xis_probability Q') -> (xis_probability Q2') -> (xis_probability P') -> (xis_probability P2') -> ((xabsolutely_continuous (xproduct_measure Q' Q2') (xproduct_measure P' P2')) = ((xabsolutely_continuous Q' P') /\ (xabsolutely_continuous Q2' P2'))).

Definition Axiom_product_density : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (Q' : (meas R T)) (Q2' : (meas R U)) (P' : (meas R T)) (P2' : (meas R U)),
  (xis_probability Q') -> (xis_probability Q2') -> (xis_probability P') -> (xis_probability P2') -> ((xabsolutely_continuous (xproduct_measure Q' Q2') (xproduct_measure P' P2')) -> (xalmost_everywhere (xproduct_measure Q' Q2') (fun z' : (T * U)%type => ((xlog (xdensity (xproduct_measure Q' Q2') (xproduct_measure P' P2') z')) = (xadd (xlog (xdensity Q' P' (fst z'))) (xlog (xdensity Q2' P2' (snd z')))))))).

Definition Axiom_sample_continuous : Prop := forall (R : realType) dT (T : measurableType dT) (n' : nat) (Q' : (meas R T)) (P' : (meas R T)),
  (xis_probability Q') -> (xis_probability P') -> ((xle (fin (1 : R)) (fin (n'%:R : R))) -> ((xabsolutely_continuous (xiid Q' (fin (n'%:R : R))) (xiid P' (fin (n'%:R : R)))) = (xabsolutely_continuous Q' P'))).

Definition Axiom_sample_density : Prop := forall (R : realType) dT (T : measurableType dT) (Q' : (meas R T)) (P' : (meas R T)) (n' : nat),
  (xis_probability Q') -> (xis_probability P') -> ((xabsolutely_continuous Q' P') -> (xalmost_everywhere (xiid Q' (fin (n'%:R : R))) (fun S' : (sequences T) => ((xlog (xdensity (xiid Q' (fin (n'%:R : R))) (xiid P' (fin (n'%:R : R))) S')) = (xsum (fin (1 : R)) (fin (n'%:R : R)) (fun k' : int => (xlog (xdensity Q' P' (xitem S' (fin (k'%:~R : R))))))))))).

Definition Axiom_sample_independent : Prop := forall (R : realType) dT (T : measurableType dT) (P' : (meas R T)) (n' : nat),
  (xis_probability P') -> (xindependent_family (xiid P' (fin (n'%:R : R))) (fin (n'%:R : R)) (fun k' : int => (fun S' : (sequences T) => (xitem S' (fin (k'%:~R : R)))))).

Definition Axiom_sample_marginal : Prop := forall (R : realType) dT (T : measurableType dT) (i' : int) (n' : nat) (f' : (T -> (ext R))) (P' : (meas R T)),
  (xis_probability P') -> (((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (fin (n'%:R : R)))) -> ((xmeasurable (fun x' : T => (f' x'))) -> ((xintegral (xiid P' (fin (n'%:R : R))) (fun S' : (sequences T) => (f' (xitem S' (fin (i'%:~R : R)))))) = (xintegral P' (fun w' : T => (f' w')))))).

Definition Axiom_independent_symmetric : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) dV (V : measurableType dV) (P' : (meas R T)) (X' : (T -> U)) (Y' : (T -> V)),
  (xis_probability P') -> ((xindependent P' (fun x' : T => (X' x')) (fun x' : T => (Y' x'))) -> (xindependent P' (fun x' : T => (Y' x')) (fun x' : T => (X' x')))).

Definition Axiom_independent_image : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) dV (V : measurableType dV) (P' : (meas R T)) (X' : (T -> U)) (Y' : (T -> V)) (g' : (U -> (ext R))),
  (xis_probability P') -> ((xindependent P' (fun x' : T => (X' x')) (fun x' : T => (Y' x'))) -> ((xmeasurable (fun x' : U => (g' x'))) -> (xindependent P' (fun w' : T => (g' (X' w'))) (fun x' : T => (Y' x'))))).

Definition Axiom_independent_images : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (P' : (meas R T)) (n' : nat) (X' : ((ext R) -> (T -> U))) (g' : ((ext R) -> (U -> (ext R)))),
  (xis_probability P') -> ((xindependent_family P' (fin (n'%:R : R)) (fun x' : int => (fun x'' : T => ((X' (fin (x'%:~R : R))) x'')))) -> ((forall k' : int, (((xle (fin (1 : R)) (fin (k'%:~R : R))) /\ (xle (fin (k'%:~R : R)) (fin (n'%:R : R)))) -> (xmeasurable (fun x' : U => ((g' (fin (k'%:~R : R))) x'))))) -> (xindependent_family P' (fin (n'%:R : R)) (fun k' : int => (fun w' : T => ((g' (fin (k'%:~R : R))) ((X' (fin (k'%:~R : R))) w'))))))).

Definition Axiom_independent_pairs : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (P' : (meas R T)) (n' : nat) (X' : ((ext R) -> (T -> U))) (i' : int) (j' : int),
  (xis_probability P') -> ((xindependent_family P' (fin (n'%:R : R)) (fun x' : int => (fun x'' : T => ((X' (fin (x'%:~R : R))) x'')))) -> ((((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (fin (n'%:R : R)))) /\ ((xle (fin (1 : R)) (fin (j'%:~R : R))) /\ (xle (fin (j'%:~R : R)) (fin (n'%:R : R))))) -> (((fin (i'%:~R : R)) <> (fin (j'%:~R : R))) -> (xindependent P' (fun x' : T => ((X' (fin (i'%:~R : R))) x')) (fun x' : T => ((X' (fin (j'%:~R : R))) x')))))).

Definition Axiom_independent_product : Prop := forall (R : realType) dT (T : measurableType dT) (P' : (meas R T)) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  (xis_probability P') -> ((xindependent P' (fun x' : T => (f' x')) (fun x' : T => (g' x'))) -> (((xfinite (xintegral P' (fun w' : T => (f' w')))) /\ (xfinite (xintegral P' (fun w' : T => (g' w'))))) -> ((xintegral P' (fun w' : T => (xmul (f' w') (g' w')))) = (xmul (xintegral P' (fun w' : T => (f' w'))) (xintegral P' (fun w' : T => (g' w'))))))).

Definition Axiom_independent_products : Prop := forall (R : realType) dT (T : measurableType dT) (P' : (meas R T)) (n' : nat) (X' : ((ext R) -> (T -> (ext R)))),
  (xis_probability P') -> ((xindependent_family P' (fin (n'%:R : R)) (fun x' : int => (fun x'' : T => ((X' (fin (x'%:~R : R))) x'')))) -> ((forall k' : int, (((xle (fin (1 : R)) (fin (k'%:~R : R))) /\ (xle (fin (k'%:~R : R)) (fin (n'%:R : R)))) -> (xfinite (xintegral P' (fun w' : T => ((X' (fin (k'%:~R : R))) w')))))) -> ((xintegral P' (fun w' : T => (xproduct (fin (1 : R)) (fin (n'%:R : R)) (fun k' : int => ((X' (fin (k'%:~R : R))) w'))))) = (xproduct (fin (1 : R)) (fin (n'%:R : R)) (fun k' : int => (xintegral P' (fun w' : T => ((X' (fin (k'%:~R : R))) w')))))))).

Definition Axiom_law_integral : Prop := forall (R : realType) dT (T : measurableType dT) (f' : (T -> (ext R))) (phi' : ((ext R) -> (ext R))) (P' : (meas R T)),
  (xis_probability P') -> ((xmeasurable (fun x' : T => (f' x'))) -> ((forall w' : T, (xfinite (f' w'))) -> ((xmeasurable (fun x' : R => (phi' (fin x')))) -> ((xintegral P' (fun w' : T => (phi' (f' w')))) = (xintegral (xlaw P' (fun x' : T => (f' x'))) (fun x' : R => (phi' (fin x')))))))).

Definition Axiom_first_moment : Prop := forall (R : realType) dT (T : measurableType dT) (s' : R) (f' : (T -> (ext R))) (P' : (meas R T)) (phi' : ((ext R) -> (ext R))),
  (xis_probability P') -> (((fin s') <> (fin (0 : R))) -> ((xmeasurable (fun x' : T => (f' x'))) -> ((xalmost_everywhere P' (fun w' : T => (xfinite (f' w')))) -> ((forall u' : R, (((xle (fin (0 : R)) (xdiv (fin u') (fin s'))) /\ (xle (xdiv (fin u') (fin s')) (fin (1 : R)))) -> ((xintegral P' (fun w' : T => (xexp (xmul (fin u') (f' w'))))) = (xexp (phi' (fin u')))))) -> ((xfinite (xderivative (fun x' : R => (phi' (fin x'))) (fin (0 : R)))) -> ((xintegral P' (fun x' : T => (f' x'))) = (xderivative (fun x' : R => (phi' (fin x'))) (fin (0 : R))))))))).

Definition Axiom_second_moment : Prop := forall (R : realType) dT (T : measurableType dT) (s' : R) (f' : (T -> (ext R))) (P' : (meas R T)) (phi' : ((ext R) -> (ext R))) (psi' : ((ext R) -> (ext R))),
  (xis_probability P') -> (((fin s') <> (fin (0 : R))) -> ((xmeasurable (fun x' : T => (f' x'))) -> ((xalmost_everywhere P' (fun w' : T => (xfinite (f' w')))) -> ((forall u' : R, (((xle (fin (0 : R)) (xdiv (fin u') (fin s'))) /\ (xle (xdiv (fin u') (fin s')) (fin (1 : R)))) -> ((xintegral P' (fun w' : T => (xexp (xmul (fin u') (f' w'))))) = (xexp (phi' (fin u')))))) -> ((forall u' : R, (((xle (fin (0 : R)) (xdiv (fin u') (fin s'))) /\ (xle (xdiv (fin u') (fin s')) (fin (1 : R)))) -> ((xfinite (psi' (fin u'))) /\ ((xderivative (fun x' : R => (phi' (fin x'))) (fin u')) = (psi' (fin u')))))) -> ((xfinite (xderivative (fun x' : R => (psi' (fin x'))) (fin (0 : R)))) -> ((xintegral P' (fun w' : T => (xpower (f' w') (fin (2 : R))))) = (xadd (xderivative (fun x' : R => (psi' (fin x'))) (fin (0 : R))) (xpower (psi' (fin (0 : R))) (fin (2 : R))))))))))).

Definition Axiom_measurable_kernel_integral : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (K' : (T -> (meas R U))) (f' : (T -> (U -> (ext R)))),
  (forall x' : T, (xis_probability (K' x'))) -> ((xmeasurable (fun x' : T => (K' x'))) -> ((xmeasurable (fun p' : (T * U)%type => ((f' (fst p')) (snd p')))) -> (xmeasurable (fun w' : T => (xintegral (K' w') (fun x' : U => ((f' w') x'))))))).

Definition Axiom_measurable_sample : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (K' : (T -> (meas R U))) (n' : nat),
  (forall x' : T, (xis_probability (K' x'))) -> ((xmeasurable (fun x' : T => (K' x'))) -> (xmeasurable (fun w' : T => (xiid (K' w') (fin (n'%:R : R)))))).

Definition Axiom_joint_integral : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (K' : (T -> (meas R U))) (P' : (meas R T)) (h' : ((T * U)%type -> (ext R))),
  (forall x' : T, (xis_probability (K' x'))) -> (xis_probability P') -> ((xmeasurable (fun x' : T => (K' x'))) -> ((xle (xintegral (xjoint P' (fun x' : T => (K' x'))) (fun x' : (T * U)%type => (h' x'))) (xintegral (xjoint P' (fun x' : T => (K' x'))) (fun x' : (T * U)%type => (h' x')))) -> ((xintegral (xjoint P' (fun x' : T => (K' x'))) (fun x' : (T * U)%type => (h' x'))) = (xintegral P' (fun w' : T => (xintegral (K' w') (fun z' : U => (h' (pair w' z'))))))))).

Definition Axiom_product_joint : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (P' : (meas R T)) (Q' : (meas R U)),
  (xis_probability P') -> (xis_probability Q') -> ((xproduct_measure P' Q') = (xjoint P' (fun w' : T => Q'))).

Definition Axiom_image_integral : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (X' : (T -> U)) (g' : (U -> (ext R))) (P' : (meas R T)),
  (xis_probability P') -> ((xmeasurable (fun x' : T => (X' x'))) -> ((xmeasurable (fun x' : U => (g' x'))) -> ((xintegral (xpushforward (point : (meas R U)) P' (fun x' : T => (X' x'))) (fun x' : U => (g' x'))) = (xintegral P' (fun w' : T => (g' (X' w'))))))).

Definition Axiom_independent_integral : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) dV (V : measurableType dV) (P' : (meas R T)) (X' : (T -> U)) (Y' : (T -> V)) (h' : (U -> (V -> (ext R)))),
  (xis_probability P') -> ((xindependent P' (fun x' : T => (X' x')) (fun x' : T => (Y' x'))) -> ((xmeasurable (fun p' : (U * V)%type => ((h' (fst p')) (snd p')))) -> ((xle (xintegral P' (fun w' : T => ((h' (X' w')) (Y' w')))) (xintegral P' (fun w' : T => ((h' (X' w')) (Y' w'))))) -> ((xintegral P' (fun w' : T => ((h' (X' w')) (Y' w')))) = (xintegral P' (fun w' : T => (xintegral P' (fun v' : T => ((h' (X' w')) (Y' v')))))))))).

Definition Axiom_measurable_conditional : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (P' : (meas R T)) (f' : (T -> (ext R))) (X' : (T -> U)),
  (xis_probability P') -> (xmeasurable (fun z' : U => (xconditional P' (fun x' : T => (f' x')) (fun x' : T => (X' x')) z'))).

Definition Axiom_conditional_integral : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (X' : (T -> U)) (g' : (U -> (ext R))) (P' : (meas R T)) (f' : (T -> (ext R))),
  (forall x' : U, (xfinite (g' x'))) -> (xis_probability P') -> ((xmeasurable (fun x' : T => (X' x'))) -> ((xmeasurable (fun x' : U => (g' x'))) -> ((xfinite (xintegral P' (fun x' : T => (f' x')))) -> ((xfinite (xintegral P' (fun w' : T => (xmul (g' (X' w')) (f' w'))))) -> ((xintegral P' (fun w' : T => (xmul (g' (X' w')) (xconditional P' (fun x' : T => (f' x')) (fun x' : T => (X' x')) (X' w'))))) = (xintegral P' (fun w' : T => (xmul (g' (X' w')) (f' w'))))))))).

Definition Axiom_sequence_item : Prop := forall (R : realType) dT (T : measurableType dT) (S' : (sequences T)) (x' : ((ext R) -> T)) (i' : int),
  ((xitem (xsequence S' (fun x'' : int => (x' (fin (x''%:~R : R))))) (fin (i'%:~R : R))) = (x' (fin (i'%:~R : R)))).

Definition Axiom_measurable_sequence : Prop := forall (R : realType) dT (T : measurableType dT) dU (U : measurableType dU) (X' : ((ext R) -> (T -> U))) (S' : (sequences U)),
  ((forall k' : int, (xmeasurable (fun x' : T => ((X' (fin (k'%:~R : R))) x')))) -> (xmeasurable (fun w' : T => (xsequence S' (fun k' : int => ((X' (fin (k'%:~R : R))) w')))))).

Definition Axiom_independent_prefix : Prop := forall (R : realType) dT (T : measurableType dT) (P' : (meas R (sequences T))) (n' : nat) (m' : nat),
  (xis_probability P') -> ((xindependent_family P' (fin (n'%:R : R)) (fun k' : int => (fun S' : (sequences T) => (xitem S' (fin (k'%:~R : R)))))) -> ((xlt (fin (m'%:R : R)) (fin (n'%:R : R))) -> (xindependent P' (fun S' : (sequences T) => (xsequence (point : (sequences T)) (fun i' : int => (xite ((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (fin (m'%:R : R)))) (xitem S' (fin (i'%:~R : R))) (xitem (point : (sequences T)) (fin (i'%:~R : R))))))) (fun S' : (sequences T) => (xitem S' (xadd (fin (m'%:R : R)) (fin (1 : R)))))))).

Definition Axiom_sample_prefix : Prop := forall (R : realType) dT (T : measurableType dT) (h' : ((sequences T) -> (ext R))) (m' : nat) (n' : nat) (P' : (meas R T)),
  (xis_probability P') -> ((xmeasurable (fun x' : (sequences T) => (h' x'))) -> ((xle (fin (m'%:R : R)) (fin (n'%:R : R))) -> ((xintegral (xiid P' (fin (n'%:R : R))) (fun S' : (sequences T) => (h' (xsequence (point : (sequences T)) (fun i' : int => (xite ((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (fin (m'%:R : R)))) (xitem S' (fin (i'%:~R : R))) (xitem (point : (sequences T)) (fin (i'%:~R : R))))))))) = (xintegral (xiid P' (fin (m'%:R : R))) (fun S' : (sequences T) => (h' (xsequence (point : (sequences T)) (fun i' : int => (xite ((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (fin (m'%:R : R)))) (xitem S' (fin (i'%:~R : R))) (xitem (point : (sequences T)) (fin (i'%:~R : R)))))))))))).

Definition Axiom_second_derivative_test : Prop := forall (R : realType) (I' : ((ext R) -> Prop)) (phi' : ((ext R) -> (ext R))) (psi' : ((ext R) -> (ext R))),
  ((forall x' : R, (forall y' : R, (forall u' : R, ((I' (fin x')) -> ((I' (fin y')) -> (((xle (fin x') (fin u')) /\ (xle (fin u') (fin y'))) -> (I' (fin u')))))))) -> ((forall x' : R, ((I' (fin x')) -> ((xderivative (fun x'' : R => (phi' (fin x''))) (fin x')) = (psi' (fin x'))))) -> ((forall x' : R, ((I' (fin x')) -> (xle (fin (0 : R)) (xderivative (fun x'' : R => (psi' (fin x''))) (fin x'))))) -> (forall x' : R, (forall y' : R, (forall s' : R, ((I' (fin x')) -> ((I' (fin y')) -> (((xle (fin (0 : R)) (fin s')) /\ (xle (fin s') (fin (1 : R)))) -> ((I' (xadd (xmul (fin s') (fin x')) (xmul (xsub (fin (1 : R)) (fin s')) (fin y')))) /\ ((xfinite (phi' (fin x'))) /\ (xle (phi' (xadd (xmul (fin s') (fin x')) (xmul (xsub (fin (1 : R)) (fin s')) (fin y')))) (xadd (xmul (fin s') (phi' (fin x'))) (xmul (xsub (fin (1 : R)) (fin s')) (phi' (fin y')))))))))))))))).

Definition Axiom_jensen : Prop := forall (R : realType) dT (T : measurableType dT) (I' : ((ext R) -> Prop)) (phi' : ((ext R) -> (ext R))) (P' : (meas R T)) (f' : (T -> (ext R))),
  (xis_probability P') -> ((forall x' : R, (forall y' : R, (forall s' : R, ((I' (fin x')) -> ((I' (fin y')) -> (((xle (fin (0 : R)) (fin s')) /\ (xle (fin s') (fin (1 : R)))) -> ((I' (xadd (xmul (fin s') (fin x')) (xmul (xsub (fin (1 : R)) (fin s')) (fin y')))) /\ ((xfinite (phi' (fin x'))) /\ (xle (phi' (xadd (xmul (fin s') (fin x')) (xmul (xsub (fin (1 : R)) (fin s')) (fin y')))) (xadd (xmul (fin s') (phi' (fin x'))) (xmul (xsub (fin (1 : R)) (fin s')) (phi' (fin y'))))))))))))) -> ((xfinite (xintegral P' (fun w' : T => (f' w')))) -> ((xalmost_everywhere P' (fun w' : T => (I' (f' w')))) -> ((I' (xintegral P' (fun w' : T => (f' w')))) /\ (xle (phi' (xintegral P' (fun w' : T => (f' w')))) (xintegral P' (fun w' : T => (phi' (f' w'))))))))).

Definition Axiom_jensen_joint : Prop := forall (R : realType) dT (T : measurableType dT) (a' : R) (b' : R) (F' : ((ext R) -> ((ext R) -> (ext R)))) (P' : (meas R T)) (f' : (T -> (ext R))) (g' : (T -> (ext R))),
  (xis_probability P') -> ((forall x' : R, (forall y' : R, (forall u' : R, (forall v' : R, (forall s' : R, ((((xle (fin a') (fin x')) /\ (xle (fin x') (fin b'))) /\ (((xle (fin a') (fin y')) /\ (xle (fin y') (fin b'))) /\ (((xle (fin a') (fin u')) /\ (xle (fin u') (fin b'))) /\ ((xle (fin a') (fin v')) /\ (xle (fin v') (fin b')))))) -> (((xlt (fin (0 : R)) (fin s')) /\ (xlt (fin s') (fin (1 : R)))) -> ((xlt (xneg (xinfinity : (ext R))) ((F' (fin x')) (fin y'))) /\ (xle ((F' (xadd (xmul (fin s') (fin x')) (xmul (xsub (fin (1 : R)) (fin s')) (fin u')))) (xadd (xmul (fin s') (fin y')) (xmul (xsub (fin (1 : R)) (fin s')) (fin v')))) (xadd (xmul (fin s') ((F' (fin x')) (fin y'))) (xmul (xsub (fin (1 : R)) (fin s')) ((F' (fin u')) (fin v'))))))))))))) -> (((xfinite (xintegral P' (fun w' : T => (f' w')))) /\ (xfinite (xintegral P' (fun w' : T => (g' w'))))) -> ((xalmost_everywhere P' (fun w' : T => (((xle (fin a') (f' w')) /\ (xle (f' w') (fin b'))) /\ ((xle (fin a') (g' w')) /\ (xle (g' w') (fin b')))))) -> ((xmeasurable (fun w' : T => ((F' (f' w')) (g' w')))) -> (xle ((F' (xintegral P' (fun w' : T => (f' w')))) (xintegral P' (fun w' : T => (g' w')))) (xintegral P' (fun w' : T => ((F' (f' w')) (g' w'))))))))).

Definition Axiom_scale_zero : Prop := forall (R : realType) (size_c : nat) (size_r : nat) (A' : (matrices R size_r size_c)),
  ((xscale (fin (0 : R)) A') = (xzeros : (matrices R size_r size_c))).

Definition Axiom_size_positive : Prop := forall (R : realType) (size_c : nat) (size_r : nat) (A' : (matrices R size_r size_c)),
  (((xrows A') = (xrows (xidentity : (matrices R size_r size_r)))) /\ (xle (fin (1 : R)) (xrows (xidentity : (matrices R size_r size_r))))).

Definition Axiom_determinant_product : Prop := forall (R : realType) (size_r : nat) (S' : (matrices R size_r size_r)) (R' : (matrices R size_r size_r)),
  ((xdet (xmatrix_mul S' R')) = (xmul (xdet S') (xdet R'))).

Definition Axiom_determinant_transpose : Prop := forall (R : realType) (size_r : nat) (S' : (matrices R size_r size_r)),
  ((xdet (xtranspose S')) = (xdet S')).

Definition Axiom_determinant_diagonal : Prop := forall (R : realType) (size_r : nat) (v' : (matrices R size_r 0)),
  ((xdet (xtabulate (xidentity : (matrices R size_r size_r)) (fun i' : int => (fun j' : int => (xite ((fin (i'%:~R : R)) = (fin (j'%:~R : R))) (xentry v' (fin (i'%:~R : R)) (fin (1 : R))) (fin (0 : R))))))) = (xproduct (fin (1 : R)) (xrows (xidentity : (matrices R size_r size_r))) (fun k' : int => (xentry v' (fin (k'%:~R : R)) (fin (1 : R)))))).

Definition Axiom_determinant_2_by_2 : Prop := forall (R : realType) (S' : (matrices R 1 1)),
  ((xdet S') = (xsub (xmul (xentry S' (fin (1 : R)) (fin (1 : R))) (xentry S' (fin (2 : R)) (fin (2 : R)))) (xmul (xentry S' (fin (1 : R)) (fin (2 : R))) (xentry S' (fin (2 : R)) (fin (1 : R)))))).

Definition Axiom_determinant_3_by_3 : Prop := forall (R : realType) (S' : (matrices R 2 2)),
  ((xdet S') = (xadd (xsub (xmul (xentry S' (fin (1 : R)) (fin (1 : R))) (xsub (xmul (xentry S' (fin (2 : R)) (fin (2 : R))) (xentry S' (fin (3 : R)) (fin (3 : R)))) (xmul (xentry S' (fin (2 : R)) (fin (3 : R))) (xentry S' (fin (3 : R)) (fin (2 : R)))))) (xmul (xentry S' (fin (1 : R)) (fin (2 : R))) (xsub (xmul (xentry S' (fin (2 : R)) (fin (1 : R))) (xentry S' (fin (3 : R)) (fin (3 : R)))) (xmul (xentry S' (fin (2 : R)) (fin (3 : R))) (xentry S' (fin (3 : R)) (fin (1 : R))))))) (xmul (xentry S' (fin (1 : R)) (fin (3 : R))) (xsub (xmul (xentry S' (fin (2 : R)) (fin (1 : R))) (xentry S' (fin (3 : R)) (fin (2 : R)))) (xmul (xentry S' (fin (2 : R)) (fin (2 : R))) (xentry S' (fin (3 : R)) (fin (1 : R)))))))).

Definition Axiom_inverse_cancels : Prop := forall (R : realType) (size_r : nat) (S' : (matrices R size_r size_r)),
  (((xdet S') <> (fin (0 : R))) -> (((xmatrix_mul S' (xinverse S')) = (xidentity : (matrices R size_r size_r))) /\ ((xmatrix_mul (xinverse S') S') = (xidentity : (matrices R size_r size_r))))).

Definition Axiom_definite_determinant : Prop := forall (R : realType) (size_r : nat) (S' : (matrices R size_r size_r)),
  ((((xtranspose S') = S') /\ (forall v' : (matrices R size_r 0), ((v' <> (xzeros : (matrices R size_r 0))) -> (xlt (fin (0 : R)) (xtrace (xmatrix_mul (xtranspose v') (xmatrix_mul S' v'))))))) -> ((xlt (fin (0 : R)) (xdet S')) /\ (xlt (fin (0 : R)) (xtrace S')))).

Definition Axiom_semidefinite_trace : Prop := forall (R : realType) (size_r : nat) (S' : (matrices R size_r size_r)) (R' : (matrices R size_r size_r)),
  ((((xtranspose S') = S') /\ (forall v' : (matrices R size_r 0), (xle (fin (0 : R)) (xtrace (xmatrix_mul (xtranspose v') (xmatrix_mul S' v')))))) -> ((((xtranspose R') = R') /\ (forall v' : (matrices R size_r 0), (xle (fin (0 : R)) (xtrace (xmatrix_mul (xtranspose v') (xmatrix_mul R' v')))))) -> (xle (fin (0 : R)) (xtrace (xmatrix_mul S' R'))))).

Definition Axiom_equal_entries : Prop := forall (R : realType) (size_c : nat) (size_r : nat) (A' : (matrices R size_r size_c)) (B' : (matrices R size_r size_c)),
  ((forall i' : int, (forall j' : int, ((((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (xrows (xidentity : (matrices R size_r size_r))))) /\ ((xle (fin (1 : R)) (fin (j'%:~R : R))) /\ (xle (fin (j'%:~R : R)) (xrows (xidentity : (matrices R size_c size_c)))))) -> ((xentry A' (fin (i'%:~R : R)) (fin (j'%:~R : R))) = (xentry B' (fin (i'%:~R : R)) (fin (j'%:~R : R))))))) -> (A' = B')).

Definition Axiom_entry_add : Prop := forall (R : realType) (size_c : nat) (size_r : nat) (i' : int) (j' : int) (A' : (matrices R size_r size_c)) (B' : (matrices R size_r size_c)),
  ((((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (xrows (xidentity : (matrices R size_r size_r))))) /\ ((xle (fin (1 : R)) (fin (j'%:~R : R))) /\ (xle (fin (j'%:~R : R)) (xrows (xidentity : (matrices R size_c size_c)))))) -> ((xentry (xmatrix_add A' B') (fin (i'%:~R : R)) (fin (j'%:~R : R))) = (xadd (xentry A' (fin (i'%:~R : R)) (fin (j'%:~R : R))) (xentry B' (fin (i'%:~R : R)) (fin (j'%:~R : R)))))).

Definition Axiom_entry_scale : Prop := forall (R : realType) (size_c : nat) (size_r : nat) (i' : int) (j' : int) (x' : R) (A' : (matrices R size_r size_c)),
  ((((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (xrows (xidentity : (matrices R size_r size_r))))) /\ ((xle (fin (1 : R)) (fin (j'%:~R : R))) /\ (xle (fin (j'%:~R : R)) (xrows (xidentity : (matrices R size_c size_c)))))) -> ((xentry (xscale (fin x') A') (fin (i'%:~R : R)) (fin (j'%:~R : R))) = (xmul (fin x') (xentry A' (fin (i'%:~R : R)) (fin (j'%:~R : R)))))).

Definition Axiom_entry_transpose : Prop := forall (R : realType) (size_c : nat) (size_r : nat) (i' : int) (j' : int) (A' : (matrices R size_r size_c)),
  ((((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (xrows (xidentity : (matrices R size_r size_r))))) /\ ((xle (fin (1 : R)) (fin (j'%:~R : R))) /\ (xle (fin (j'%:~R : R)) (xrows (xidentity : (matrices R size_c size_c)))))) -> ((xentry (xtranspose A') (fin (j'%:~R : R)) (fin (i'%:~R : R))) = (xentry A' (fin (i'%:~R : R)) (fin (j'%:~R : R))))).

Definition Axiom_entry_product : Prop := forall (R : realType) (size_c : nat) (size_k : nat) (size_r : nat) (i' : int) (j' : int) (A' : (matrices R size_r size_c)) (F' : (matrices R size_c size_k)),
  ((((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (xrows (xidentity : (matrices R size_r size_r))))) /\ ((xle (fin (1 : R)) (fin (j'%:~R : R))) /\ (xle (fin (j'%:~R : R)) (xrows (xidentity : (matrices R size_k size_k)))))) -> ((xentry (xmatrix_mul A' F') (fin (i'%:~R : R)) (fin (j'%:~R : R))) = (xsum (fin (1 : R)) (xrows (xidentity : (matrices R size_c size_c))) (fun k' : int => (xmul (xentry A' (fin (i'%:~R : R)) (fin (k'%:~R : R))) (xentry F' (fin (k'%:~R : R)) (fin (j'%:~R : R)))))))).

Definition Axiom_entry_identity : Prop := forall (R : realType) (size_r : nat) (i' : int) (j' : int),
  ((((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (xrows (xidentity : (matrices R size_r size_r))))) /\ ((xle (fin (1 : R)) (fin (j'%:~R : R))) /\ (xle (fin (j'%:~R : R)) (xrows (xidentity : (matrices R size_r size_r)))))) -> ((xentry (xidentity : (matrices R size_r size_r)) (fin (i'%:~R : R)) (fin (j'%:~R : R))) = (xite ((fin (i'%:~R : R)) = (fin (j'%:~R : R))) (fin (1 : R)) (fin (0 : R))))).

Definition Axiom_entry_table : Prop := forall (R : realType) (size_c : nat) (size_r : nat) (i' : int) (j' : int) (f' : ((ext R) -> ((ext R) -> (ext R)))) (A' : (matrices R size_r size_c)),
  ((((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (xrows (xidentity : (matrices R size_r size_r))))) /\ ((xle (fin (1 : R)) (fin (j'%:~R : R))) /\ (xle (fin (j'%:~R : R)) (xrows (xidentity : (matrices R size_c size_c)))))) -> ((xfinite ((f' (fin (i'%:~R : R))) (fin (j'%:~R : R)))) -> ((xentry (xtabulate A' (fun x' : int => (fun x'' : int => ((f' (fin (x'%:~R : R))) (fin (x''%:~R : R)))))) (fin (i'%:~R : R)) (fin (j'%:~R : R))) = ((f' (fin (i'%:~R : R))) (fin (j'%:~R : R)))))).

Definition Axiom_trace_entries : Prop := forall (R : realType) (size_r : nat) (S' : (matrices R size_r size_r)),
  ((xtrace S') = (xsum (fin (1 : R)) (xrows (xidentity : (matrices R size_r size_r))) (fun k' : int => (xentry S' (fin (k'%:~R : R)) (fin (k'%:~R : R)))))).

Definition Axiom_literal_1_by_2 : Prop := forall (R : realType) (a11' : R) (a12' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a12')] : (matrices R 0 1)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ ((xentry (xliteral [:: (fin a11'); (fin a12')] : (matrices R 0 1)) (fin (1 : R)) (fin (2 : R))) = (fin a12'))).

Definition Axiom_literal_1_by_3 : Prop := forall (R : realType) (a11' : R) (a12' : R) (a13' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13')] : (matrices R 0 2)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13')] : (matrices R 0 2)) (fin (1 : R)) (fin (2 : R))) = (fin a12')) /\ ((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13')] : (matrices R 0 2)) (fin (1 : R)) (fin (3 : R))) = (fin a13')))).

Definition Axiom_literal_2_by_1 : Prop := forall (R : realType) (a11' : R) (a21' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a21')] : (matrices R 1 0)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ ((xentry (xliteral [:: (fin a11'); (fin a21')] : (matrices R 1 0)) (fin (2 : R)) (fin (1 : R))) = (fin a21'))).

Definition Axiom_literal_2_by_2 : Prop := forall (R : realType) (a11' : R) (a12' : R) (a21' : R) (a22' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22')] : (matrices R 1 1)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22')] : (matrices R 1 1)) (fin (1 : R)) (fin (2 : R))) = (fin a12')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22')] : (matrices R 1 1)) (fin (2 : R)) (fin (1 : R))) = (fin a21')) /\ ((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22')] : (matrices R 1 1)) (fin (2 : R)) (fin (2 : R))) = (fin a22'))))).

Definition Axiom_literal_2_by_3 : Prop := forall (R : realType) (a11' : R) (a12' : R) (a13' : R) (a21' : R) (a22' : R) (a23' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23')] : (matrices R 1 2)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23')] : (matrices R 1 2)) (fin (1 : R)) (fin (2 : R))) = (fin a12')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23')] : (matrices R 1 2)) (fin (1 : R)) (fin (3 : R))) = (fin a13')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23')] : (matrices R 1 2)) (fin (2 : R)) (fin (1 : R))) = (fin a21')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23')] : (matrices R 1 2)) (fin (2 : R)) (fin (2 : R))) = (fin a22')) /\ ((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23')] : (matrices R 1 2)) (fin (2 : R)) (fin (3 : R))) = (fin a23'))))))).

Definition Axiom_literal_3_by_1 : Prop := forall (R : realType) (a11' : R) (a21' : R) (a31' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a21'); (fin a31')] : (matrices R 2 0)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ (((xentry (xliteral [:: (fin a11'); (fin a21'); (fin a31')] : (matrices R 2 0)) (fin (2 : R)) (fin (1 : R))) = (fin a21')) /\ ((xentry (xliteral [:: (fin a11'); (fin a21'); (fin a31')] : (matrices R 2 0)) (fin (3 : R)) (fin (1 : R))) = (fin a31')))).

Definition Axiom_literal_3_by_2 : Prop := forall (R : realType) (a11' : R) (a12' : R) (a21' : R) (a22' : R) (a31' : R) (a32' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22'); (fin a31'); (fin a32')] : (matrices R 2 1)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22'); (fin a31'); (fin a32')] : (matrices R 2 1)) (fin (1 : R)) (fin (2 : R))) = (fin a12')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22'); (fin a31'); (fin a32')] : (matrices R 2 1)) (fin (2 : R)) (fin (1 : R))) = (fin a21')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22'); (fin a31'); (fin a32')] : (matrices R 2 1)) (fin (2 : R)) (fin (2 : R))) = (fin a22')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22'); (fin a31'); (fin a32')] : (matrices R 2 1)) (fin (3 : R)) (fin (1 : R))) = (fin a31')) /\ ((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a21'); (fin a22'); (fin a31'); (fin a32')] : (matrices R 2 1)) (fin (3 : R)) (fin (2 : R))) = (fin a32'))))))).

Definition Axiom_literal_3_by_3 : Prop := forall (R : realType) (a11' : R) (a12' : R) (a13' : R) (a21' : R) (a22' : R) (a23' : R) (a31' : R) (a32' : R) (a33' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23'); (fin a31'); (fin a32'); (fin a33')] : (matrices R 2 2)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23'); (fin a31'); (fin a32'); (fin a33')] : (matrices R 2 2)) (fin (1 : R)) (fin (2 : R))) = (fin a12')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23'); (fin a31'); (fin a32'); (fin a33')] : (matrices R 2 2)) (fin (1 : R)) (fin (3 : R))) = (fin a13')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23'); (fin a31'); (fin a32'); (fin a33')] : (matrices R 2 2)) (fin (2 : R)) (fin (1 : R))) = (fin a21')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23'); (fin a31'); (fin a32'); (fin a33')] : (matrices R 2 2)) (fin (2 : R)) (fin (2 : R))) = (fin a22')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23'); (fin a31'); (fin a32'); (fin a33')] : (matrices R 2 2)) (fin (2 : R)) (fin (3 : R))) = (fin a23')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23'); (fin a31'); (fin a32'); (fin a33')] : (matrices R 2 2)) (fin (3 : R)) (fin (1 : R))) = (fin a31')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23'); (fin a31'); (fin a32'); (fin a33')] : (matrices R 2 2)) (fin (3 : R)) (fin (2 : R))) = (fin a32')) /\ ((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a21'); (fin a22'); (fin a23'); (fin a31'); (fin a32'); (fin a33')] : (matrices R 2 2)) (fin (3 : R)) (fin (3 : R))) = (fin a33')))))))))).

Definition Axiom_literal_4_by_1 : Prop := forall (R : realType) (a11' : R) (a21' : R) (a31' : R) (a41' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a21'); (fin a31'); (fin a41')] : (matrices R 3 0)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ (((xentry (xliteral [:: (fin a11'); (fin a21'); (fin a31'); (fin a41')] : (matrices R 3 0)) (fin (2 : R)) (fin (1 : R))) = (fin a21')) /\ (((xentry (xliteral [:: (fin a11'); (fin a21'); (fin a31'); (fin a41')] : (matrices R 3 0)) (fin (3 : R)) (fin (1 : R))) = (fin a31')) /\ ((xentry (xliteral [:: (fin a11'); (fin a21'); (fin a31'); (fin a41')] : (matrices R 3 0)) (fin (4 : R)) (fin (1 : R))) = (fin a41'))))).

Definition Axiom_literal_4_by_4 : Prop := forall (R : realType) (a11' : R) (a12' : R) (a13' : R) (a14' : R) (a21' : R) (a22' : R) (a23' : R) (a24' : R) (a31' : R) (a32' : R) (a33' : R) (a34' : R) (a41' : R) (a42' : R) (a43' : R) (a44' : R),
  (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (1 : R)) (fin (1 : R))) = (fin a11')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (1 : R)) (fin (2 : R))) = (fin a12')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (1 : R)) (fin (3 : R))) = (fin a13')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (1 : R)) (fin (4 : R))) = (fin a14')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (2 : R)) (fin (1 : R))) = (fin a21')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (2 : R)) (fin (2 : R))) = (fin a22')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (2 : R)) (fin (3 : R))) = (fin a23')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (2 : R)) (fin (4 : R))) = (fin a24')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (3 : R)) (fin (1 : R))) = (fin a31')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (3 : R)) (fin (2 : R))) = (fin a32')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (3 : R)) (fin (3 : R))) = (fin a33')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (3 : R)) (fin (4 : R))) = (fin a34')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (4 : R)) (fin (1 : R))) = (fin a41')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (4 : R)) (fin (2 : R))) = (fin a42')) /\ (((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (4 : R)) (fin (3 : R))) = (fin a43')) /\ ((xentry (xliteral [:: (fin a11'); (fin a12'); (fin a13'); (fin a14'); (fin a21'); (fin a22'); (fin a23'); (fin a24'); (fin a31'); (fin a32'); (fin a33'); (fin a34'); (fin a41'); (fin a42'); (fin a43'); (fin a44')] : (matrices R 3 3)) (fin (4 : R)) (fin (4 : R))) = (fin a44'))))))))))))))))).

Definition Axiom_measurable_matrix_add : Prop := forall (R : realType) dT (T : measurableType dT) (size_c : nat) (size_r : nat) (X' : (T -> (matrices R size_r size_c))) (Y' : (T -> (matrices R size_r size_c))),
  ((xmeasurable (fun x' : T => (X' x'))) -> ((xmeasurable (fun x' : T => (Y' x'))) -> (xmeasurable (fun w' : T => (xmatrix_add (X' w') (Y' w')))))).

Definition Axiom_measurable_matrix_mul : Prop := forall (R : realType) dT (T : measurableType dT) (size_c : nat) (size_k : nat) (size_r : nat) (X' : (T -> (matrices R size_r size_c))) (Y' : (T -> (matrices R size_c size_k))),
  ((xmeasurable (fun x' : T => (X' x'))) -> ((xmeasurable (fun x' : T => (Y' x'))) -> (xmeasurable (fun w' : T => (xmatrix_mul (X' w') (Y' w')))))).

Definition Axiom_measurable_scale : Prop := forall (R : realType) dT (T : measurableType dT) (size_c : nat) (size_r : nat) (f' : (T -> (ext R))) (X' : (T -> (matrices R size_r size_c))),
  (forall x' : T, (xfinite (f' x'))) -> ((xmeasurable (fun x' : T => (f' x'))) -> ((xmeasurable (fun x' : T => (X' x'))) -> (xmeasurable (fun w' : T => (xscale (f' w') (X' w')))))).

Definition Axiom_measurable_transpose : Prop := forall (R : realType) dT (T : measurableType dT) (size_c : nat) (size_r : nat) (X' : (T -> (matrices R size_r size_c))),
  ((xmeasurable (fun x' : T => (X' x'))) -> (xmeasurable (fun w' : T => (xtranspose (X' w'))))).

Definition Axiom_measurable_entry : Prop := forall (R : realType) dT (T : measurableType dT) (size_c : nat) (size_r : nat) (X' : (T -> (matrices R size_r size_c))) (i' : int) (j' : int),
  ((xmeasurable (fun x' : T => (X' x'))) -> ((((xle (fin (1 : R)) (fin (i'%:~R : R))) /\ (xle (fin (i'%:~R : R)) (xrows (xidentity : (matrices R size_r size_r))))) /\ ((xle (fin (1 : R)) (fin (j'%:~R : R))) /\ (xle (fin (j'%:~R : R)) (xrows (xidentity : (matrices R size_c size_c)))))) -> (xmeasurable (fun w' : T => (xentry (X' w') (fin (i'%:~R : R)) (fin (j'%:~R : R))))))).

Definition Axiom_fundamental_theorem : Prop := forall (R : realType) (x' : R) (y' : R) (phi' : ((ext R) -> (ext R))) (psi' : ((ext R) -> (ext R))),
  ((xlt (fin x') (fin y')) -> ((forall u' : R, (((xle (fin x') (fin u')) /\ (xle (fin u') (fin y'))) -> ((xderivative (fun x'' : R => (phi' (fin x''))) (fin u')) = (psi' (fin u'))))) -> ((forall u' : R, (((xle (fin x') (fin u')) /\ (xle (fin u') (fin y'))) -> (xfinite (xderivative (fun x'' : R => (psi' (fin x''))) (fin u'))))) -> ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (xite ((xlt (fin x') (fin u')) /\ (xlt (fin u') (fin y'))) (psi' (fin u')) (fin (0 : R))))) = (xsub (phi' (fin y')) (phi' (fin x'))))))).

Definition Axiom_linear_substitution : Prop := forall (R : realType) (s' : R) (phi' : ((ext R) -> (ext R))) (x' : R),
  (((fin s') <> (fin (0 : R))) -> ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (phi' (xmul (fin s') (xsub (fin u') (fin x')))))) = (xdiv (xintegral (xlebesgue : (meas R R)) (fun u' : R => (phi' (fin u')))) (xabs (fin s'))))).

Definition Axiom_logarithmic_substitution : Prop := forall (R : realType) (phi' : ((ext R) -> (ext R))),
  ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (xite (xlt (fin (0 : R)) (fin u')) (xdiv (phi' (xlog (fin u'))) (fin u')) (fin (0 : R))))) = (xintegral (xlebesgue : (meas R R)) (fun u' : R => (phi' (fin u'))))).

Definition Axiom_gaussian_integral : Prop := forall (R : realType) (a' : R) (b' : R),
  ((xlt (fin (0 : R)) (fin a')) -> ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (xexp (xsub (xmul (fin b') (fin u')) (xmul (fin a') (xpower (fin u') (fin (2 : R)))))))) = (xmul (xsqrt (xdiv (xpi : (ext R)) (fin a'))) (xexp (xdiv (xpower (fin b') (fin (2 : R))) (xmul (fin (4 : R)) (fin a'))))))).

Definition Axiom_gaussian_tail : Prop := forall (R : realType) (x' : R),
  ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (xite (xlt (fin x') (fin u')) (xmul (xsub (fin u') (fin x')) (xexp (xneg (xpower (fin u') (fin (2 : R)))))) (fin (0 : R))))) = (xdiv (xsub (xexp (xneg (xpower (fin x') (fin (2 : R))))) (xmul (xmul (fin x') (xsqrt (xpi : (ext R)))) (xadd (fin (1 : R)) (xerf (xneg (fin x')))))) (fin (2 : R)))).

Definition Axiom_gamma_integral : Prop := forall (R : realType) (b' : R) (a' : R) (c' : R),
  ((xlt (fin (0 : R)) (fin b')) -> ((xlt (fin (0 : R)) (xdiv (fin a') (fin c'))) -> ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (xite (xlt (fin (0 : R)) (fin u')) (xmul (xpower (fin u') (xsub (fin a') (fin (1 : R)))) (xexp (xmul (xneg (fin b')) (xpower (fin u') (fin c'))))) (fin (0 : R))))) = (xdiv (xgamma (xdiv (fin a') (fin c'))) (xmul (xabs (fin c')) (xpower (fin b') (xdiv (fin a') (fin c')))))))).

Definition Axiom_gamma_integral_diverges : Prop := forall (R : realType) (a' : R) (c' : R) (b' : R),
  ((xle (xdiv (fin a') (fin c')) (fin (0 : R))) -> ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (xite (xlt (fin (0 : R)) (fin u')) (xmul (xpower (fin u') (xsub (fin a') (fin (1 : R)))) (xexp (xmul (xneg (fin b')) (xpower (fin u') (fin c'))))) (fin (0 : R))))) = (xinfinity : (ext R)))).

Definition Axiom_beta_integral : Prop := forall (R : realType) (x' : R) (y' : R) (a' : R) (b' : R),
  ((xlt (fin x') (fin y')) -> (((xlt (fin (0 : R)) (fin a')) /\ (xlt (fin (0 : R)) (fin b'))) -> ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (xite ((xlt (fin x') (fin u')) /\ (xlt (fin u') (fin y'))) (xmul (xpower (xsub (fin u') (fin x')) (xsub (fin a') (fin (1 : R)))) (xpower (xsub (fin y') (fin u')) (xsub (fin b') (fin (1 : R))))) (fin (0 : R))))) = (xdiv (xmul (xmul (xpower (xsub (fin y') (fin x')) (xsub (xadd (fin a') (fin b')) (fin (1 : R)))) (xgamma (fin a'))) (xgamma (fin b'))) (xgamma (xadd (fin a') (fin b'))))))).

Definition Axiom_beta_integral_diverges : Prop := forall (R : realType) (x' : R) (y' : R) (a' : R) (b' : R),
  ((xlt (fin x') (fin y')) -> (((xle (fin a') (fin (0 : R))) \/ (xle (fin b') (fin (0 : R)))) -> ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (xite ((xlt (fin x') (fin u')) /\ (xlt (fin u') (fin y'))) (xmul (xpower (xsub (fin u') (fin x')) (xsub (fin a') (fin (1 : R)))) (xpower (xsub (fin y') (fin u')) (xsub (fin b') (fin (1 : R))))) (fin (0 : R))))) = (xinfinity : (ext R))))).

Definition Axiom_student_integral : Prop := forall (R : realType) (b' : R) (a' : R) (x' : R),
  ((xlt (fin (0 : R)) (fin b')) -> ((xlt (xdiv (fin (1 : R)) (fin (2 : R))) (fin a')) -> ((xintegral (xlebesgue : (meas R R)) (fun u' : R => (xpower (xadd (fin (1 : R)) (xdiv (xpower (xsub (fin u') (fin x')) (fin (2 : R))) (fin b'))) (xneg (fin a'))))) = (xdiv (xmul (xsqrt (xmul (xpi : (ext R)) (fin b'))) (xgamma (xsub (fin a') (xdiv (fin (1 : R)) (fin (2 : R)))))) (xgamma (fin a')))))).

Definition Axiom_binomial_series : Prop := forall (R : realType) (n' : nat) (x' : R),
  ((xintegral (xcounting : (meas R R)) (fun u' : R => (xite ((xle (fin (0 : R)) (fin u')) /\ (xle (fin u') (fin (n'%:R : R)))) (xmul (xbinomial (fin (n'%:R : R)) (fin u')) (xpower (fin x') (fin u'))) (fin (0 : R))))) = (xpower (xadd (fin (1 : R)) (fin x')) (fin (n'%:R : R)))).

Definition Axiom_exponential_series : Prop := forall (R : realType) (x' : R),
  ((xintegral (xcounting : (meas R R)) (fun u' : R => (xite (xle (fin (0 : R)) (fin u')) (xdiv (xpower (fin x') (fin u')) (xfactorial (fin u'))) (fin (0 : R))))) = (xexp (fin x'))).

Definition Axiom_geometric_series : Prop := forall (R : realType) (x' : R) (n' : nat),
  ((xlt (xabs (fin x')) (fin (1 : R))) -> ((xintegral (xcounting : (meas R R)) (fun u' : R => (xite (xle (fin (n'%:R : R)) (fin u')) (xpower (fin x') (fin u')) (fin (0 : R))))) = (xdiv (xpower (fin x') (fin (n'%:R : R))) (xsub (fin (1 : R)) (fin x'))))).

Definition Axiom_dirichlet_integral : Prop := forall (R : realType) (size_d : nat) (alpha' : ((ext R) -> (ext R))) (m' : (matrices R size_d 0)),
  (forall x' : int, (xfinite (alpha' (fin (x'%:~R : R))))) -> ((forall k' : int, (((xle (fin (1 : R)) (fin (k'%:~R : R))) /\ (xle (fin (k'%:~R : R)) (xrows (xidentity : (matrices R size_d size_d))))) -> (xlt (fin (0 : R)) (alpha' (fin (k'%:~R : R)))))) -> ((xintegral (xwith_density (xvector_law (xwith_density (xmatrix_lebesgue : (meas R (matrices R size_d 0))) (fun v' : (matrices R size_d 0) => (xite (forall k' : int, (((xle (fin (1 : R)) (fin (k'%:~R : R))) /\ (xle (fin (k'%:~R : R)) (xrows (xidentity : (matrices R size_d size_d))))) -> (xlt (fin (0 : R)) (xentry v' (fin (k'%:~R : R)) (fin (1 : R)))))) (xexp (xneg (xsum (fin (1 : R)) (xrows (xidentity : (matrices R size_d size_d))) (fun k' : int => (xentry v' (fin (k'%:~R : R)) (fin (1 : R))))))) (fin (0 : R))))) (fun v' : (matrices R size_d 0) => (xite (forall k' : int, (((xle (fin (1 : R)) (fin (k'%:~R : R))) /\ (xle (fin (k'%:~R : R)) (xrows (xidentity : (matrices R size_d size_d))))) -> (xlt (fin (0 : R)) (xentry v' (fin (k'%:~R : R)) (fin (1 : R)))))) (xscale (xdiv (fin (1 : R)) (xsum (fin (1 : R)) (xrows (xidentity : (matrices R size_d size_d))) (fun k' : int => (xentry v' (fin (k'%:~R : R)) (fin (1 : R)))))) v') v'))) (fun v' : (matrices R size_d 0) => (xdiv (fin (1 : R)) (xgamma (xrows (xidentity : (matrices R size_d size_d))))))) (fun v' : (matrices R size_d 0) => (xite (forall k' : int, (((xle (fin (1 : R)) (fin (k'%:~R : R))) /\ (xle (fin (k'%:~R : R)) (xrows (xidentity : (matrices R size_d size_d))))) -> (xlt (fin (0 : R)) (xentry v' (fin (k'%:~R : R)) (fin (1 : R)))))) (xexp (xsum (fin (1 : R)) (xrows (xidentity : (matrices R size_d size_d))) (fun k' : int => (xmul (xsub (alpha' (fin (k'%:~R : R))) (fin (1 : R))) (xlog (xentry v' (fin (k'%:~R : R)) (fin (1 : R)))))))) (fin (0 : R))))) = (xexp (xsub (xsum (fin (1 : R)) (xrows (xidentity : (matrices R size_d size_d))) (fun k' : int => (xlog (xgamma (alpha' (fin (k'%:~R : R))))))) (xlog (xgamma (xsum (fin (1 : R)) (xrows (xidentity : (matrices R size_d size_d))) (fun k' : int => (alpha' (fin (k'%:~R : R))))))))))).

Definition Axiom_multivariate_gaussian_integral : Prop := forall (R : realType) (size_d : nat) (Sigma' : (matrices R size_d size_d)) (a' : R) (c' : (matrices R size_d 0)) (B' : (matrices R size_d size_d)) (m' : (matrices R size_d 0)),
  ((((xtranspose Sigma') = Sigma') /\ (forall v' : (matrices R size_d 0), ((v' <> (xzeros : (matrices R size_d 0))) -> (xlt (fin (0 : R)) (xtrace (xmatrix_mul (xtranspose v') (xmatrix_mul Sigma' v'))))))) -> ((xintegral (xmatrix_lebesgue : (meas R (matrices R size_d 0))) (fun v' : (matrices R size_d 0) => (xmul (xadd (fin a') (xtrace (xmatrix_mul (xtranspose (xmatrix_add v' (xscale (xneg (fin (1 : R))) c'))) (xmatrix_mul B' (xmatrix_add v' (xscale (xneg (fin (1 : R))) c')))))) (xexp (xdiv (xneg (xtrace (xmatrix_mul (xtranspose (xmatrix_add v' (xscale (xneg (fin (1 : R))) m'))) (xmatrix_mul (xinverse Sigma') (xmatrix_add v' (xscale (xneg (fin (1 : R))) m')))))) (fin (2 : R))))))) = (xmul (xadd (xadd (fin a') (xtrace (xmatrix_mul (xtranspose (xmatrix_add m' (xscale (xneg (fin (1 : R))) c'))) (xmatrix_mul B' (xmatrix_add m' (xscale (xneg (fin (1 : R))) c')))))) (xtrace (xmatrix_mul B' Sigma'))) (xsqrt (xmul (xpower (xmul (fin (2 : R)) (xpi : (ext R))) (xrows (xidentity : (matrices R size_d size_d)))) (xdet Sigma')))))).

Definition Signature_abs_1 : Prop := forall (R : realType) (a' : int),
  ((xis_integer (xabs (fin (a'%:~R : R)))) /\ (xle (fin (0 : R)) (xabs (fin (a'%:~R : R))))).

Definition Signature_abs_2 : Prop := forall (R : realType) (a' : R),
  (xfinite (xabs (fin a'))).

Definition Signature_add_1 : Prop := forall (R : realType) (a' : nat) (b' : nat),
  ((xis_integer (xadd (fin (a'%:R : R)) (fin (b'%:R : R)))) /\ (xle (fin (0 : R)) (xadd (fin (a'%:R : R)) (fin (b'%:R : R))))).

Definition Signature_add_2 : Prop := forall (R : realType) (a' : int) (b' : int),
  (xis_integer (xadd (fin (a'%:~R : R)) (fin (b'%:~R : R)))).

Definition Signature_add_3 : Prop := forall (R : realType) (a' : R) (b' : R),
  (xfinite (xadd (fin a') (fin b'))).

Definition Signature_atan_1 : Prop := forall (R : realType) (a' : R),
  (xfinite (xatan (fin a'))).

Definition Signature_binomial_1 : Prop := forall (R : realType) (a' : nat) (b' : int),
  ((xis_integer (xbinomial (fin (a'%:R : R)) (fin (b'%:~R : R)))) /\ (xle (fin (0 : R)) (xbinomial (fin (a'%:R : R)) (fin (b'%:~R : R))))).

Definition Signature_ceiling_1 : Prop := forall (R : realType) (a' : R),
  (xis_integer (xceiling (fin a'))).

Definition Signature_conditional_1 : Prop := forall (R : realType) d_T (_T : measurableType d_T) d_U (_U : measurableType d_U) (a' : (meas R _T)) (b' : (_T -> (ext R))) (c' : (_T -> _U)) (d' : _U),
  (xis_probability a') -> (xfinite (xconditional a' (fun x' : _T => (b' x')) (fun x' : _T => (c' x')) d')).

Definition Signature_cos_1 : Prop := forall (R : realType) (a' : R),
  (xfinite (xcos (fin a'))).

Definition Signature_density_1 : Prop := forall (R : realType) d_T (_T : measurableType d_T) (a' : (meas R _T)) (b' : (meas R _T)) (c' : _T),
  (xfinite (xdensity a' b' c')).

Definition Signature_det_1 : Prop := forall (R : realType) (size__r : nat) (a' : (matrices R size__r size__r)),
  (xfinite (xdet a')).

Definition Signature_dirac_1 : Prop := forall (R : realType) (a' : (ext R)),
  (xis_probability (xdirac a')).

Definition Signature_entry_1 : Prop := forall (R : realType) (size__c : nat) (size__r : nat) (a' : (matrices R size__r size__c)) (b' : (ext R)) (c' : (ext R)),
  (xfinite (xentry a' b' c')).

Definition Signature_erf_1 : Prop := forall (R : realType) (a' : R),
  (xfinite (xerf (fin a'))).

Definition Signature_exp_1 : Prop := forall (R : realType) (a' : R),
  (xfinite (xexp (fin a'))).

Definition Signature_factorial_1 : Prop := forall (R : realType) (a' : nat),
  ((xis_integer (xfactorial (fin (a'%:R : R)))) /\ (xle (fin (0 : R)) (xfactorial (fin (a'%:R : R))))).

Definition Signature_floor_1 : Prop := forall (R : realType) (a' : R),
  (xis_integer (xfloor (fin a'))).

Definition Signature_iid_1 : Prop := forall (R : realType) d_T (_T : measurableType d_T) (a' : (meas R _T)) (b' : nat),
  (xis_probability a') -> (xis_probability (xiid a' (fin (b'%:R : R)))).

Definition Signature_joint_1 : Prop := forall (R : realType) d_T (_T : measurableType d_T) d_U (_U : measurableType d_U) (a' : (meas R _T)) (b' : (_T -> (meas R _U))),
  (xis_probability a') -> (forall x' : _T, (xis_probability (b' x'))) -> (xis_probability (xjoint a' (fun x' : _T => (b' x')))).

Definition Signature_law_1 : Prop := forall (R : realType) d_T (_T : measurableType d_T) (a' : (meas R _T)) (b' : (_T -> (ext R))),
  (xis_probability (xlaw a' (fun x' : _T => (b' x')))).

Definition Signature_max_1 : Prop := forall (R : realType) (a' : nat) (b' : nat),
  ((xis_integer (xmax (fin (a'%:R : R)) (fin (b'%:R : R)))) /\ (xle (fin (0 : R)) (xmax (fin (a'%:R : R)) (fin (b'%:R : R))))).

Definition Signature_max_2 : Prop := forall (R : realType) (a' : int) (b' : int),
  (xis_integer (xmax (fin (a'%:~R : R)) (fin (b'%:~R : R)))).

Definition Signature_max_3 : Prop := forall (R : realType) (a' : R) (b' : R),
  (xfinite (xmax (fin a') (fin b'))).

Definition Signature_min_1 : Prop := forall (R : realType) (a' : nat) (b' : nat),
  ((xis_integer (xmin (fin (a'%:R : R)) (fin (b'%:R : R)))) /\ (xle (fin (0 : R)) (xmin (fin (a'%:R : R)) (fin (b'%:R : R))))).

Definition Signature_min_2 : Prop := forall (R : realType) (a' : int) (b' : int),
  (xis_integer (xmin (fin (a'%:~R : R)) (fin (b'%:~R : R)))).

Definition Signature_min_3 : Prop := forall (R : realType) (a' : R) (b' : R),
  (xfinite (xmin (fin a') (fin b'))).

Definition Signature_mul_1 : Prop := forall (R : realType) (a' : nat) (b' : nat),
  ((xis_integer (xmul (fin (a'%:R : R)) (fin (b'%:R : R)))) /\ (xle (fin (0 : R)) (xmul (fin (a'%:R : R)) (fin (b'%:R : R))))).

Definition Signature_mul_2 : Prop := forall (R : realType) (a' : int) (b' : int),
  (xis_integer (xmul (fin (a'%:~R : R)) (fin (b'%:~R : R)))).

Definition Signature_mul_3 : Prop := forall (R : realType) (a' : R) (b' : R),
  (xfinite (xmul (fin a') (fin b'))).

Definition Signature_neg_1 : Prop := forall (R : realType) (a' : int),
  (xis_integer (xneg (fin (a'%:~R : R)))).

Definition Signature_neg_2 : Prop := forall (R : realType) (a' : R),
  (xfinite (xneg (fin a'))).

Definition Signature_power_1 : Prop := forall (R : realType) (a' : nat) (b' : nat),
  ((xis_integer (xpower (fin (a'%:R : R)) (fin (b'%:R : R)))) /\ (xle (fin (0 : R)) (xpower (fin (a'%:R : R)) (fin (b'%:R : R))))).

Definition Signature_power_2 : Prop := forall (R : realType) (a' : int) (b' : nat),
  (xis_integer (xpower (fin (a'%:~R : R)) (fin (b'%:R : R)))).

Definition Signature_power_3 : Prop := forall (R : realType) (a' : R) (b' : nat),
  (xfinite (xpower (fin a') (fin (b'%:R : R)))).

Definition Signature_product_1 : Prop := forall (R : realType) (a' : int) (b' : int) (c' : ((ext R) -> (ext R))),
  (forall x' : int, (xis_integer (c' (fin (x'%:~R : R))))) -> (forall x' : int, (xle (fin (0 : R)) (c' (fin (x'%:~R : R))))) -> ((xis_integer (xproduct (fin (a'%:~R : R)) (fin (b'%:~R : R)) (fun x' : int => (c' (fin (x'%:~R : R)))))) /\ (xle (fin (0 : R)) (xproduct (fin (a'%:~R : R)) (fin (b'%:~R : R)) (fun x' : int => (c' (fin (x'%:~R : R))))))).

Definition Signature_product_2 : Prop := forall (R : realType) (a' : int) (b' : int) (c' : ((ext R) -> (ext R))),
  (forall x' : int, (xis_integer (c' (fin (x'%:~R : R))))) -> (xis_integer (xproduct (fin (a'%:~R : R)) (fin (b'%:~R : R)) (fun x' : int => (c' (fin (x'%:~R : R)))))).

Definition Signature_product_3 : Prop := forall (R : realType) (a' : int) (b' : int) (c' : ((ext R) -> (ext R))),
  (forall x' : int, (xfinite (c' (fin (x'%:~R : R))))) -> (xfinite (xproduct (fin (a'%:~R : R)) (fin (b'%:~R : R)) (fun x' : int => (c' (fin (x'%:~R : R)))))).

Definition Signature_product_measure_1 : Prop := forall (R : realType) d_T (_T : measurableType d_T) d_U (_U : measurableType d_U) (a' : (meas R _T)) (b' : (meas R _U)),
  (xis_probability a') -> (xis_probability b') -> (xis_probability (xproduct_measure a' b')).

Definition Signature_pushforward_1 : Prop := forall (R : realType) d_T (_T : measurableType d_T) d_U (_U : measurableType d_U) (a' : (meas R _U)) (b' : (meas R _T)) (c' : (_T -> _U)),
  (xis_probability a') -> (xis_probability b') -> (xis_probability (xpushforward a' b' (fun x' : _T => (c' x')))).

Definition Signature_rows_1 : Prop := forall (R : realType) (size__c : nat) (size__r : nat) (a' : (matrices R size__r size__c)),
  ((xis_integer (xrows a')) /\ (xle (fin (0 : R)) (xrows a'))).

Definition Signature_sin_1 : Prop := forall (R : realType) (a' : R),
  (xfinite (xsin (fin a'))).

Definition Signature_sub_1 : Prop := forall (R : realType) (a' : int) (b' : int),
  (xis_integer (xsub (fin (a'%:~R : R)) (fin (b'%:~R : R)))).

Definition Signature_sub_2 : Prop := forall (R : realType) (a' : R) (b' : R),
  (xfinite (xsub (fin a') (fin b'))).

Definition Signature_sum_1 : Prop := forall (R : realType) (a' : int) (b' : int) (c' : ((ext R) -> (ext R))),
  (forall x' : int, (xis_integer (c' (fin (x'%:~R : R))))) -> (forall x' : int, (xle (fin (0 : R)) (c' (fin (x'%:~R : R))))) -> ((xis_integer (xsum (fin (a'%:~R : R)) (fin (b'%:~R : R)) (fun x' : int => (c' (fin (x'%:~R : R)))))) /\ (xle (fin (0 : R)) (xsum (fin (a'%:~R : R)) (fin (b'%:~R : R)) (fun x' : int => (c' (fin (x'%:~R : R))))))).

Definition Signature_sum_2 : Prop := forall (R : realType) (a' : int) (b' : int) (c' : ((ext R) -> (ext R))),
  (forall x' : int, (xis_integer (c' (fin (x'%:~R : R))))) -> (xis_integer (xsum (fin (a'%:~R : R)) (fin (b'%:~R : R)) (fun x' : int => (c' (fin (x'%:~R : R)))))).

Definition Signature_sum_3 : Prop := forall (R : realType) (a' : int) (b' : int) (c' : ((ext R) -> (ext R))),
  (forall x' : int, (xfinite (c' (fin (x'%:~R : R))))) -> (xfinite (xsum (fin (a'%:~R : R)) (fin (b'%:~R : R)) (fun x' : int => (c' (fin (x'%:~R : R)))))).

Definition Signature_trace_1 : Prop := forall (R : realType) (size__r : nat) (a' : (matrices R size__r size__r)),
  (xfinite (xtrace a')).

Definition Signature_vector_law_1 : Prop := forall (R : realType) d_T (_T : measurableType d_T) (size__c : nat) (size__r : nat) (a' : (meas R _T)) (b' : (_T -> (matrices R size__r size__c))),
  (xis_probability (xvector_law a' (fun x' : _T => (b' x')))).

Definition Encoding_atom_natural : Prop := forall (R : realType) (a' : nat),
  exists (v0 : R), (false || (v0 == (0 : R)) || (v0 >= (1 : R))) /\ [/\ true <-> xfinite (fin (a'%:R : R)), false <-> (fin (a'%:R : R)) = Def +oo%E, false <-> (fin (a'%:R : R)) = Def -oo%E & true -> (fin (a'%:R : R)) = fin v0].

Definition Encoding_atom_integer : Prop := forall (R : realType) (a' : int),
  exists (v0 : R), ((v0 <= (- (1 : R))) || (v0 == (0 : R)) || (v0 >= (1 : R))) /\ [/\ true <-> xfinite (fin (a'%:~R : R)), false <-> (fin (a'%:~R : R)) = Def +oo%E, false <-> (fin (a'%:~R : R)) = Def -oo%E & true -> (fin (a'%:~R : R)) = fin v0].

Definition Encoding_atom_real : Prop := forall (R : realType) (a' : R),
  exists (v0 : R), [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0].

Definition Encoding_atom_extended : Prop := forall (R : realType) (a' : (ext R)),
  exists (v0 : R), exists (v1 : bool), exists (v2 : bool), exists (v3 : bool), [/\ v1 <-> xfinite a', (((~~ v1) && v2) && v3) <-> a' = Def +oo%E, (((~~ v1) && v2) && (~~ v3)) <-> a' = Def -oo%E & v1 -> a' = fin v0].

Definition Encoding_atom_proposition : Prop := forall (R : realType) (a' : Prop),
  exists (v0 : bool), (v0 <-> a').

Definition Encoding_true : Prop := forall (R : realType),
  (true <-> True).

Definition Encoding_false : Prop := forall (R : realType),
  (false <-> False).

Definition Encoding_infinity : Prop := forall (R : realType),
  [/\ false <-> xfinite (xinfinity : (ext R)), true <-> (xinfinity : (ext R)) = Def +oo%E, false <-> (xinfinity : (ext R)) = Def -oo%E & false -> (xinfinity : (ext R)) = fin (0 : R)].

Definition Encoding_numeral : Prop := forall (R : realType),
  [/\ true <-> xfinite (fin (3 / 4 : R)), false <-> (fin (3 / 4 : R)) = Def +oo%E, false <-> (fin (3 / 4 : R)) = Def -oo%E & true -> (fin (3 / 4 : R)) = fin ((3 : R) / (4 : R))].

Definition Encoding_not_proposition : Prop := forall (R : realType) (c' : Prop) (v0 : bool),
  (v0 <-> c') ->
  ((~~ v0) <-> (not c')).

Definition Encoding_and_proposition : Prop := forall (R : realType) (c' : Prop) (d' : Prop) (v0 : bool) (v1 : bool),
  (v0 <-> c') ->
  (v1 <-> d') ->
  ((v0 && v1) <-> (c' /\ d')).

Definition Encoding_or_proposition : Prop := forall (R : realType) (c' : Prop) (d' : Prop) (v0 : bool) (v1 : bool),
  (v0 <-> c') ->
  (v1 <-> d') ->
  ((v0 || v1) <-> (c' \/ d')).

Definition Encoding_implies_proposition : Prop := forall (R : realType) (c' : Prop) (d' : Prop) (v0 : bool) (v1 : bool),
  (v0 <-> c') ->
  (v1 <-> d') ->
  ((v0 ==> v1) <-> (c' -> d')).

Definition Encoding_eq_proposition : Prop := forall (R : realType) (c' : Prop) (d' : Prop) (v0 : bool) (v1 : bool),
  (v0 <-> c') ->
  (v1 <-> d') ->
  ((v0 == v1) <-> (c' = d')).

Definition Encoding_ne_proposition : Prop := forall (R : realType) (c' : Prop) (d' : Prop) (v0 : bool) (v1 : bool),
  (v0 <-> c') ->
  (v1 <-> d') ->
  ((~~ (v0 == v1)) <-> (c' <> d')).

Definition Encoding_ite_proposition : Prop := forall (R : realType) (c' : Prop) (d' : Prop) (e' : Prop) (v0 : bool) (v1 : bool) (v2 : bool),
  (v0 <-> c') ->
  (v1 <-> d') ->
  (v2 <-> e') ->
  ((if v0 then v1 else v2) <-> (xite c' d' e')).

Definition Encoding_is_integer : Prop := forall (R : realType) (a' : int) (v0 : R),
  [/\ true <-> xfinite (fin (a'%:~R : R)), false <-> (fin (a'%:~R : R)) = Def +oo%E, false <-> (fin (a'%:~R : R)) = Def -oo%E & true -> (fin (a'%:~R : R)) = fin v0] ->
  (true <-> (xis_integer (fin (a'%:~R : R)))).

Definition Encoding_finite_extended : Prop := forall (R : realType) (a' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  (v0 <-> (xfinite a')).

Definition Encoding_neg_extended : Prop := forall (R : realType) (a' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v0 <-> xfinite (xneg a'), v2 <-> (xneg a') = Def +oo%E, v1 <-> (xneg a') = Def -oo%E & v0 -> (xneg a') = fin (- v3)].

Definition Encoding_abs_extended : Prop := forall (R : realType) (a' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v0 <-> xfinite (xabs a'), (if (v2 || (v0 && (v3 < (0 : R)))) then v2 else v1) <-> (xabs a') = Def +oo%E, (if (v2 || (v0 && (v3 < (0 : R)))) then v1 else v2) <-> (xabs a') = Def -oo%E & v0 -> (xabs a') = fin (if (v2 || (v0 && (v3 < (0 : R)))) then (- v3) else v3)].

Definition Encoding_add_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  [/\ (v0 && v4) <-> xfinite (xadd a' b'), ((v1 && (v4 || v5)) || (v0 && v5)) <-> (xadd a' b') = Def +oo%E, ((v2 && (v4 || v6)) || (v0 && v6)) <-> (xadd a' b') = Def -oo%E & (v0 && v4) -> (xadd a' b') = fin (v3 + v7)].

Definition Encoding_sub_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  [/\ (v0 && v4) <-> xfinite (xsub a' b'), ((v1 && (v4 || v6)) || (v0 && v6)) <-> (xsub a' b') = Def +oo%E, ((v2 && (v4 || v5)) || (v0 && v5)) <-> (xsub a' b') = Def -oo%E & (v0 && v4) -> (xsub a' b') = fin (v3 + (- v7))].

Definition Encoding_mul_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  [/\ (v0 && v4) <-> xfinite (xmul a' b'), ((~~ (v0 && v4)) && (((v1 || (v0 && (v3 > (0 : R)))) && (v5 || (v4 && (v7 > (0 : R))))) || ((v2 || (v0 && (v3 < (0 : R)))) && (v6 || (v4 && (v7 < (0 : R))))))) <-> (xmul a' b') = Def +oo%E, ((~~ (v0 && v4)) && (((v1 || (v0 && (v3 > (0 : R)))) && (v6 || (v4 && (v7 < (0 : R))))) || ((v2 || (v0 && (v3 < (0 : R)))) && (v5 || (v4 && (v7 > (0 : R))))))) <-> (xmul a' b') = Def -oo%E & (v0 && v4) -> (xmul a' b') = fin (v3 * v7)].

Definition Encoding_div_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  exists (v8 : R), ((~~ (v7 == (0 : R))) ==> ((v8 * v7) == v3)) /\ [/\ ((v0 && v4) && (~~ (v7 == (0 : R)))) <-> xfinite (xdiv a' b'), (((~~ (v0 && v4)) && v4) && (((v1 || (v0 && (v3 > (0 : R)))) && (v5 || (v4 && (v7 > (0 : R))))) || ((v2 || (v0 && (v3 < (0 : R)))) && (v6 || (v4 && (v7 < (0 : R))))))) <-> (xdiv a' b') = Def +oo%E, (((~~ (v0 && v4)) && v4) && (((v1 || (v0 && (v3 > (0 : R)))) && (v6 || (v4 && (v7 < (0 : R))))) || ((v2 || (v0 && (v3 < (0 : R)))) && (v5 || (v4 && (v7 > (0 : R))))))) <-> (xdiv a' b') = Def -oo%E & ((v0 && v4) && (~~ (v7 == (0 : R)))) -> (xdiv a' b') = fin v8].

Definition Encoding_min_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  [/\ (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v0 else v4) else false) <-> xfinite (xmin a' b'), (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v1 else v5) else false) <-> (xmin a' b') = Def +oo%E, (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v2 else v6) else false) <-> (xmin a' b') = Def -oo%E & (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v0 else v4) else false) -> (xmin a' b') = fin (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v3 else v7) else (0 : R))].

Definition Encoding_max_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  [/\ (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v4 else v0) else false) <-> xfinite (xmax a' b'), (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v5 else v1) else false) <-> (xmax a' b') = Def +oo%E, (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v6 else v2) else false) <-> (xmax a' b') = Def -oo%E & (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v4 else v0) else false) -> (xmax a' b') = fin (if ((v0 || v1 || v2) && (v4 || v5 || v6)) then (if ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) then v7 else v3) else (0 : R))].

Definition Encoding_eq_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  (((v0 && v4 && (v3 == v7)) || (v1 && v5) || (v2 && v6) || ((~~ (v0 || v1 || v2)) && (~~ (v4 || v5 || v6)))) <-> (a' = b')).

Definition Encoding_ne_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  ((~~ ((v0 && v4 && (v3 == v7)) || (v1 && v5) || (v2 && v6) || ((~~ (v0 || v1 || v2)) && (~~ (v4 || v5 || v6))))) <-> (a' <> b')).

Definition Encoding_le_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  (((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)) <-> (xle a' b')).

Definition Encoding_lt_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  (((v0 || v1 || v2) && (v4 || v5 || v6) && (~~ ((v4 && v0 && (v7 <= v3)) || (v6 && (v0 || v1 || v2)) || ((v4 || v5 || v6) && v1)))) <-> (xlt a' b')).

Definition Encoding_ge_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  (((v4 && v0 && (v7 <= v3)) || (v6 && (v0 || v1 || v2)) || ((v4 || v5 || v6) && v1)) <-> (xle b' a')).

Definition Encoding_gt_extended : Prop := forall (R : realType) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R) (v4 : bool) (v5 : bool) (v6 : bool) (v7 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v4 <-> xfinite b', v5 <-> b' = Def +oo%E, v6 <-> b' = Def -oo%E & v4 -> b' = fin v7] ->
  (((v4 || v5 || v6) && (v0 || v1 || v2) && (~~ ((v0 && v4 && (v3 <= v7)) || (v2 && (v4 || v5 || v6)) || ((v0 || v1 || v2) && v5)))) <-> (xlt b' a')).

Definition Encoding_ite_extended : Prop := forall (R : realType) (c' : Prop) (a' : (ext R)) (b' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : bool) (v4 : R) (v5 : bool) (v6 : bool) (v7 : bool) (v8 : R),
  (v0 <-> c') ->
  [/\ v1 <-> xfinite a', v2 <-> a' = Def +oo%E, v3 <-> a' = Def -oo%E & v1 -> a' = fin v4] ->
  [/\ v5 <-> xfinite b', v6 <-> b' = Def +oo%E, v7 <-> b' = Def -oo%E & v5 -> b' = fin v8] ->
  [/\ (if v0 then v1 else v5) <-> xfinite (xite c' a' b'), (if v0 then v2 else v6) <-> (xite c' a' b') = Def +oo%E, (if v0 then v3 else v7) <-> (xite c' a' b') = Def -oo%E & (if v0 then v1 else v5) -> (xite c' a' b') = fin (if v0 then v4 else v8)].

Definition Encoding_power_0_extended : Prop := forall (R : realType) (a' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v0 <-> xfinite (xpower a' (fin (0 : R))), false <-> (xpower a' (fin (0 : R))) = Def +oo%E, false <-> (xpower a' (fin (0 : R))) = Def -oo%E & v0 -> (xpower a' (fin (0 : R))) = fin ((1 : R) * (1 : R))].

Definition Encoding_power_1_extended : Prop := forall (R : realType) (a' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v0 <-> xfinite (xpower a' (fin (1 : R))), false <-> (xpower a' (fin (1 : R))) = Def +oo%E, false <-> (xpower a' (fin (1 : R))) = Def -oo%E & v0 -> (xpower a' (fin (1 : R))) = fin ((1 : R) * (1 : R) * v3)].

Definition Encoding_power_2_extended : Prop := forall (R : realType) (a' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v0 <-> xfinite (xpower a' (fin (2 : R))), false <-> (xpower a' (fin (2 : R))) = Def +oo%E, false <-> (xpower a' (fin (2 : R))) = Def -oo%E & v0 -> (xpower a' (fin (2 : R))) = fin ((1 : R) * (1 : R) * v3 * v3)].

Definition Encoding_power_3_extended : Prop := forall (R : realType) (a' : (ext R)) (v0 : bool) (v1 : bool) (v2 : bool) (v3 : R),
  [/\ v0 <-> xfinite a', v1 <-> a' = Def +oo%E, v2 <-> a' = Def -oo%E & v0 -> a' = fin v3] ->
  [/\ v0 <-> xfinite (xpower a' (fin (3 : R))), false <-> (xpower a' (fin (3 : R))) = Def +oo%E, false <-> (xpower a' (fin (3 : R))) = Def -oo%E & v0 -> (xpower a' (fin (3 : R))) = fin ((1 : R) * (1 : R) * v3 * v3 * v3)].

Definition Encoding_finite_real : Prop := forall (R : realType) (a' : R) (v0 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  (true <-> (xfinite (fin a'))).

Definition Encoding_neg_real : Prop := forall (R : realType) (a' : R) (v0 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (xneg (fin a')), false <-> (xneg (fin a')) = Def +oo%E, false <-> (xneg (fin a')) = Def -oo%E & true -> (xneg (fin a')) = fin (- v0)].

Definition Encoding_abs_real : Prop := forall (R : realType) (a' : R) (v0 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (xabs (fin a')), false <-> (xabs (fin a')) = Def +oo%E, false <-> (xabs (fin a')) = Def -oo%E & true -> (xabs (fin a')) = fin (if (v0 < (0 : R)) then (- v0) else v0)].

Definition Encoding_add_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  [/\ true <-> xfinite (xadd (fin a') (fin b')), false <-> (xadd (fin a') (fin b')) = Def +oo%E, false <-> (xadd (fin a') (fin b')) = Def -oo%E & true -> (xadd (fin a') (fin b')) = fin (v0 + v1)].

Definition Encoding_sub_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  [/\ true <-> xfinite (xsub (fin a') (fin b')), false <-> (xsub (fin a') (fin b')) = Def +oo%E, false <-> (xsub (fin a') (fin b')) = Def -oo%E & true -> (xsub (fin a') (fin b')) = fin (v0 + (- v1))].

Definition Encoding_mul_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  [/\ true <-> xfinite (xmul (fin a') (fin b')), false <-> (xmul (fin a') (fin b')) = Def +oo%E, false <-> (xmul (fin a') (fin b')) = Def -oo%E & true -> (xmul (fin a') (fin b')) = fin (v0 * v1)].

Definition Encoding_div_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  exists (v2 : R), ((~~ (v1 == (0 : R))) ==> ((v2 * v1) == v0)) /\ [/\ (~~ (v1 == (0 : R))) <-> xfinite (xdiv (fin a') (fin b')), false <-> (xdiv (fin a') (fin b')) = Def +oo%E, false <-> (xdiv (fin a') (fin b')) = Def -oo%E & (~~ (v1 == (0 : R))) -> (xdiv (fin a') (fin b')) = fin v2].

Definition Encoding_min_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  [/\ (if true then true else false) <-> xfinite (xmin (fin a') (fin b')), false <-> (xmin (fin a') (fin b')) = Def +oo%E, false <-> (xmin (fin a') (fin b')) = Def -oo%E & (if true then true else false) -> (xmin (fin a') (fin b')) = fin (if true then (if (v0 <= v1) then v0 else v1) else (0 : R))].

Definition Encoding_max_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  [/\ (if true then true else false) <-> xfinite (xmax (fin a') (fin b')), false <-> (xmax (fin a') (fin b')) = Def +oo%E, false <-> (xmax (fin a') (fin b')) = Def -oo%E & (if true then true else false) -> (xmax (fin a') (fin b')) = fin (if true then (if (v0 <= v1) then v1 else v0) else (0 : R))].

Definition Encoding_eq_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  ((v0 == v1) <-> ((fin a') = (fin b'))).

Definition Encoding_ne_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  ((~~ (v0 == v1)) <-> ((fin a') <> (fin b'))).

Definition Encoding_le_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  ((v0 <= v1) <-> (xle (fin a') (fin b'))).

Definition Encoding_lt_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  ((~~ (v1 <= v0)) <-> (xlt (fin a') (fin b'))).

Definition Encoding_ge_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  ((v1 <= v0) <-> (xle (fin b') (fin a'))).

Definition Encoding_gt_real : Prop := forall (R : realType) (a' : R) (b' : R) (v0 : R) (v1 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v1] ->
  ((~~ (v0 <= v1)) <-> (xlt (fin b') (fin a'))).

Definition Encoding_ite_real : Prop := forall (R : realType) (c' : Prop) (a' : R) (b' : R) (v0 : bool) (v1 : R) (v2 : R),
  (v0 <-> c') ->
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v1] ->
  [/\ true <-> xfinite (fin b'), false <-> (fin b') = Def +oo%E, false <-> (fin b') = Def -oo%E & true -> (fin b') = fin v2] ->
  [/\ true <-> xfinite (xite c' (fin a') (fin b')), false <-> (xite c' (fin a') (fin b')) = Def +oo%E, false <-> (xite c' (fin a') (fin b')) = Def -oo%E & true -> (xite c' (fin a') (fin b')) = fin (if v0 then v1 else v2)].

Definition Encoding_power_0_real : Prop := forall (R : realType) (a' : R) (v0 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (xpower (fin a') (fin (0 : R))), false <-> (xpower (fin a') (fin (0 : R))) = Def +oo%E, false <-> (xpower (fin a') (fin (0 : R))) = Def -oo%E & true -> (xpower (fin a') (fin (0 : R))) = fin ((1 : R) * (1 : R))].

Definition Encoding_power_1_real : Prop := forall (R : realType) (a' : R) (v0 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (xpower (fin a') (fin (1 : R))), false <-> (xpower (fin a') (fin (1 : R))) = Def +oo%E, false <-> (xpower (fin a') (fin (1 : R))) = Def -oo%E & true -> (xpower (fin a') (fin (1 : R))) = fin ((1 : R) * (1 : R) * v0)].

Definition Encoding_power_2_real : Prop := forall (R : realType) (a' : R) (v0 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (xpower (fin a') (fin (2 : R))), false <-> (xpower (fin a') (fin (2 : R))) = Def +oo%E, false <-> (xpower (fin a') (fin (2 : R))) = Def -oo%E & true -> (xpower (fin a') (fin (2 : R))) = fin ((1 : R) * (1 : R) * v0 * v0)].

Definition Encoding_power_3_real : Prop := forall (R : realType) (a' : R) (v0 : R),
  [/\ true <-> xfinite (fin a'), false <-> (fin a') = Def +oo%E, false <-> (fin a') = Def -oo%E & true -> (fin a') = fin v0] ->
  [/\ true <-> xfinite (xpower (fin a') (fin (3 : R))), false <-> (xpower (fin a') (fin (3 : R))) = Def +oo%E, false <-> (xpower (fin a') (fin (3 : R))) = Def -oo%E & true -> (xpower (fin a') (fin (3 : R))) = fin ((1 : R) * (1 : R) * v0 * v0 * v0)].
