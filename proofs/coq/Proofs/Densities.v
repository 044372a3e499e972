(* Densities, integration by a density, and reweighted measures. *)
From Pbsym Require Import Statements Basics RadonNikodym.

Theorem axiom_measurable_density : Axiom_measurable_density.
Proof. by move=> R d T nu mu; exact/xmeasurable_fin/measurable_density. Qed.

Theorem axiom_density_nonnegative : Axiom_density_nonnegative.
Proof. by move=> R d T nu mu w; exact: density_ge0. Qed.

Lemma xmul_positive {R : realType} (a : ext R) (x : R) : 0 < x ->
  xmul a (fin x) = if a is Def v then Def (v * x%:E)%E else Undef.
Proof. by move=> /gt_eqF x0; case: a => // -[]//=; rewrite eqe x0. Qed.

(* Multiplying and dividing by the density turn the versions of one integrand into those of the other. *)
Theorem axiom_radon_nikodym : Axiom_radon_nikodym.
Proof.
move=> R d T nu mu f /densityP dens; under [X in _ = xintegral _ X]eq_fun do rewrite xdensityE xlt_fin.
move: (density nu mu) dens => r dens; have [mr r0 _] := dens; set F := fun w => xite _ _ _.
have zero w : ~ 0 < r w -> r w = 0 by move=> /negP; rewrite lt_def r0 andbT negbK => /eqP.
have [[g v]|none] := EM (exists g, version nu f g).
  rewrite (xintegralE v); case: v => mg /(density_ae dens) fg ok; have [pos neg] := density_integral_parts dens mg.
  rewrite integralE pos neg -integralE; apply/esym/xintegralE; split; last by rewrite -pos -neg.
    by apply: emeasurable_funM => //; exact/measurable_EFinP.
  apply: filterS fg => w fg; rewrite /F; have [rw|rw] := EM (0 < r w); first by rewrite xiteT// xmul_positive// fg.
  by rewrite xiteF// zero// mule0.
rewrite !xintegral_undefined// => -[h [mh Fh ok]]; apply: none.
pose g w := (h w * (r w)^-1%:E)%E.
have mg : measurable_fun setT g by apply: emeasurable_funM => //; exact/measurable_EFinP/measurable_inverse.
have both : {ae mu, forall w, (0 < r w -> f w = Def (g w)) /\ (g w * (r w)%:E = h w)%E}.
  apply: filterS Fh => w; rewrite /F /g; have [rw|rw] := EM (0 < r w); last first.
    by rewrite xiteF// => -[<-]; rewrite !mul0e.
  rewrite xiteT// xmul_positive//; case: (f w) => // a [<-].
  by rewrite -(muleA a) -EFinM divff ?mule1// gt_eqF.
exists g; split => //; first by apply/(density_ae dens); apply: filterS both => w [].
have [-> ->] := density_integral_parts dens mg; set k := fun w => (g w * _)%E.
have mk : measurable_fun setT k by apply: emeasurable_funM => //; exact/measurable_EFinP.
have /ae_eq_funeposneg[pos neg] : ae_eq mu setT k h by apply: filterS both => w [].
by rewrite (ae_eq_integral _ _ _ _ _ pos) ?(ae_eq_integral _ _ _ _ _ neg)//;
  first [exact: measurable_funepos|exact: measurable_funeneg].
Qed.

(* A weight is a real function, and is a density of the reweighted measure. *)
Lemma weight_real {R : realType} {d} {T : measurableType d} (mu : meas R T) (g : T -> ext R) :
  xmeasurable g /\ (forall w, xfinite (g w)) /\ (forall w, xle (fin 0) (g w)) ->
  exists2 r, g = (fun w => fin (r w)) & is_density (xwith_density mu (fun w => fin (r w))) mu r.
Proof.
move=> [mg [fg g0]]; exists (fun w => real (g w)); first by apply/funext => w; exact: xfiniteE.
by apply: weighted_density => [|w]; [exact: xmeasurable_real|rewrite -xle_fin -xfiniteE].
Qed.

Theorem axiom_weighted_null_sets : Axiom_weighted_null_sets.
Proof. by move=> R d T g mu A /(weight_real mu g)[r -> dens]; exact: (propext (density_ae dens A)). Qed.

Theorem axiom_weighted_ratio : Axiom_weighted_ratio.
Proof.
move=> R d T g h mu /(weight_real mu g)[r -> dr] /(weight_real mu h)[s -> ds] support.
move: (xwith_density mu _) dr (xwith_density mu _) ds => top dr bottom ds; have [[mr r0 rE] [ms s0 _]] := (dr, ds).
have mq : measurable_fun setT (fun w => r w / s w) by apply: measurable_funM => //; exact: measurable_inverse.
have q0 w : 0 <= r w / s w by exact: divr_ge0.
have dens : is_density top bottom (fun w => r w / s w).
  split => // A mA; rewrite rE// (density_integral_on ds)//; last exact/measurable_EFinP.
  apply: eq_integral => w _; have := r0 w; rewrite -EFinM le0r => /orP[/eqP ->|/support sw]; first by rewrite !mul0r.
  by rewrite divfK// gt_eqF.
split; first exact: (density_continuous dens).
apply: filterS (densityE dens) => w [e pos]; rewrite xdensityE e xdiv_fin//.
by apply: contraTneq pos => ->; rewrite invr0 mulr0 ltxx.
Qed.

Theorem axiom_unit_weight : Axiom_unit_weight.
Proof.
move=> R d T mu; apply: meas_ext => A mA.
by have [//|//|_ _ ->//] := @weighted_density R d T mu (fun=> 1); rewrite integral_cst// mul1e.
Qed.
