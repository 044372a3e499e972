(* How to compute with the model: cases, whole numbers, measurability, integrals and described measures. *)
From Pbsym Require Export Model.
Set Implicit Arguments. Unset Strict Implicit.

Lemma xiteT {T} (c : Prop) (x y : T) : c -> xite c x y = x.
Proof. by rewrite /xite; case: pselect. Qed.
Lemma xiteF {T} (c : Prop) (x y : T) : ~ c -> xite c x y = y.
Proof. by rewrite /xite; case: pselect. Qed.
Lemma xiteE {T} (c : Prop) (x y : T) : xite c x y = if `[< c >] then x else y.
Proof. by case: asboolP => ?; [rewrite xiteT|rewrite xiteF]. Qed.

Section Numbers.
Context {R : realType}.
Implicit Types (a : ext R) (x y : R).
Lemma xle_fin x y : xle (fin x) (fin y) = (x <= y).
Proof. by []. Qed.
Lemma xlt_fin x y : xlt (fin x) (fin y) = (x < y).
Proof. by []. Qed.
Lemma xle_int (i j : int) : xle (fin (i%:~R : R)) (fin j%:~R) = (i <= j).
Proof. by rewrite xle_fin ler_int. Qed.
Lemma xle_nat (m n : nat) : xle (fin (m%:R : R)) (fin n%:R) = (m <= n)%N.
Proof. by rewrite xle_fin ler_nat. Qed.
Lemma xfiniteP a : xfinite a -> exists x, a = fin x.
Proof. by case: a => // -[]// x; exists x. Qed.
Lemma xfiniteE a : xfinite a -> a = fin (real a).
Proof. by move=> /xfiniteP[x ->]. Qed.
Lemma integer_int (k : int) : integer (fin (k%:~R : R)) = Some k.
Proof. by rewrite /= intrKfloor eqxx. Qed.
Lemma integer_nat (n : nat) : integer (fin (n%:R : R)) = Some (Posz n).
Proof. exact: (integer_int n). Qed.
Lemma natural_nat (n : nat) : natural (fin (n%:R : R)) = Some n.
Proof. by rewrite /natural integer_nat. Qed.
Lemma integerP a k : integer a = Some k -> a = fin k%:~R.
Proof. by case: a => // -[]// x /=; case: eqP => // + [<-] => ->. Qed.
Lemma xpower_nat x (n : nat) : xpower (fin x) (fin n%:R) = fin (x ^+ n).
Proof. by rewrite /xpower integer_nat ltNge ler0n andbF. Qed.
Lemma xdiv_fin x y : y != 0 -> xdiv (fin x) (fin y) = fin (x / y).
Proof. by rewrite /xdiv => /negPf ->. Qed.
Lemma xitem_int d (T : measurableType d) (S : sequences T) (k : int) : xitem S (fin (k%:~R : R)) = S k.
Proof. by rewrite /xitem integer_int. Qed.
End Numbers.
Arguments integer : simpl never.
Arguments natural : simpl never.

Section Measurable.
Context {R : realType} {d} {T : measurableType d}.
Lemma measurable_Def : measurable_fun setT (@Def R).
Proof. by move=> _ A mA; rewrite setTI. Qed.
Lemma measurable_value : measurable_fun setT (@value R).
Proof. by move=> _ A mA; rewrite setTI. Qed.
Lemma measurable_real : measurable_fun setT (@real R).
Proof. exact: (measurableT_comp (fine_measurable _) measurable_value). Qed.
Lemma xmeasurable_Def (g : T -> \bar R) : measurable_fun setT g -> xmeasurable (fun w => Def (g w)).
Proof. exact: (measurableT_comp measurable_Def). Qed.
Lemma xmeasurable_fin (g : T -> R) : measurable_fun setT g -> xmeasurable (fun w => fin (g w)).
Proof. by move=> mg; apply: xmeasurable_Def; exact/measurable_EFinP. Qed.
Lemma xmeasurable_value (f : T -> ext R) : xmeasurable f -> measurable_fun setT (fun w => value (f w)).
Proof. exact: (measurableT_comp measurable_value). Qed.
Lemma xmeasurable_real (f : T -> ext R) : xmeasurable f -> measurable_fun setT (fun w => real (f w)).
Proof. exact: (measurableT_comp measurable_real). Qed.
Lemma xmeasurable_preimage {e} {U : measurableType e} (f : T -> U) B :
  xmeasurable f -> measurable B -> measurable (f @^-1` B).
Proof. by move=> mf mB; rewrite -[_ @^-1` _]setTI; exact: mf. Qed.
Lemma xmeasurable_undefined (f : T -> ext R) : xmeasurable f -> measurable [set w | f w = Undef].
Proof.
move=> mf; apply: (@xmeasurable_preimage _ _ f [set Undef]) => //.
by rewrite /measurable /= (_ : _ @^-1` _ = set0)//; apply/seteqP; split.
Qed.
Lemma xmeasurable_Prop (A : T -> Prop) : xmeasurable A <-> measurable (A : set T).
Proof.
split=> [mA|mA _ B _]; first exact: (@xmeasurable_preimage _ _ A id).
rewrite setTI (_ : _ @^-1` _ = (A `&` [set _ | B True]) `|` (~` A `&` [set _ | B False])).
  have mc (c : Prop) : measurable [set _ : T | c].
    by have [/propT|/propF] := EM c => ->; [exact: measurableT|exact: measurable0].
  by apply: measurableU; apply: measurableI => //; exact: measurableC.
apply/funext => w; apply/propext; rewrite /preimage /setU /setI /setC /mkset.
by have [/propT|/propF] := EM (A w) => ->; tauto.
Qed.
Lemma xmeasurable_ite {e} {U : measurableType e} (A : T -> Prop) (f g : T -> U) :
  measurable (A : set T) -> xmeasurable f -> xmeasurable g -> xmeasurable (fun w => xite (A w) (f w) (g w)).
Proof.
move=> mA mf mg; under eq_fun do rewrite xiteE.
apply: measurable_fun_ifT => //; apply: (measurable_fun_bool true); rewrite setTI.
by rewrite (_ : _ @^-1` _ = A)//; apply/seteqP; split => w /asboolP.
Qed.
Lemma xmeasurable_parts (f : T -> ext R) :
  measurable [set w | f w = Undef] -> measurable_fun setT (fun w => value (f w)) -> xmeasurable f.
Proof.
move=> mu mv; rewrite (_ : f = fun w => xite (f w = Undef) Undef (Def (value (f w)))).
  by apply: xmeasurable_ite => //; [exact: measurable_cst|exact: xmeasurable_Def].
by apply/funext => w; case: (f w) => [a|]; [rewrite xiteF|rewrite xiteT].
Qed.
End Measurable.

Section Integral.
Context {R : realType} {d} {T : measurableType d} (mu : meas R T).
Local Open Scope ereal_scope.
Lemma xintegralE f g : version mu f g -> xintegral mu f = Def (\int[mu]_w g w).
Proof.
move=> v; apply: get_unique => [|_ [h [mh fh _] <-]]; first by exists g.
case: v => mg fg _; congr Def.
by apply: ae_eq_integral => //; apply: filterS2 fh fg => w -> [].
Qed.
Lemma xintegral_undefined f : ~ (exists g, version mu f g) -> xintegral mu f = Undef.
Proof. by move=> none; apply: getPN => a [g v _]; apply: none; exists g. Qed.
Lemma xintegral_version f a : xintegral mu f = Def a -> exists2 g, version mu f g & a = \int[mu]_w g w.
Proof.
have [[g v]|/xintegral_undefined ->//] := EM (exists g, version mu f g).
by rewrite (xintegralE v) => -[<-]; exists g.
Qed.
Lemma nonnegative_version (g : T -> \bar R) :
  measurable_fun setT g -> (forall w, 0 <= g w) -> version mu (fun w => Def (g w)) g.
Proof.
move=> mg g0; split => //; first exact: aeW.
right; rewrite integral0_eq ?ltry// => w _.
by rewrite funenegE; apply/max_idPr; rewrite leeNl oppe0.
Qed.
Lemma xintegral_ge0 (g : T -> \bar R) : measurable_fun setT g -> (forall w, 0 <= g w) ->
  xintegral mu (fun w => Def (g w)) = Def (\int[mu]_w g w).
Proof. by move=> mg g0; exact/xintegralE/nonnegative_version. Qed.
Lemma xintegral_ae (f g : T -> ext R) : {ae mu, forall w, f w = g w} -> xintegral mu f = xintegral mu g.
Proof.
move=> fg; have [[h v]|none] := EM (exists h, version mu f h).
  rewrite (xintegralE v); apply/esym/xintegralE; case: v => mh fh ok; split => //.
  by apply: filterS2 fg fh => w <-.
rewrite !xintegral_undefined// => -[h [mh gh ok]].
by apply: none; exists h; split => //; apply: filterS2 fg gh => w ->.
Qed.
Lemma xintegral_integrable (g : T -> \bar R) :
  mu.-integrable setT g -> xintegral mu (fun w => Def (g w)) = Def (\int[mu]_w g w).
Proof.
move=> ig; apply: xintegralE; split; [exact: measurable_int ig|exact: aeW|left].
exact: integral_funepos_lt_pinfty.
Qed.

(* A function with a finite integral is almost everywhere an integrable real one. *)
Lemma xintegral_finite f : xfinite (xintegral mu f) -> exists g : T -> R,
  [/\ measurable_fun setT g, mu.-integrable setT (EFin \o g), {ae mu, forall w, f w = fin (g w)} &
      xintegral mu f = fin (\int[mu]_w g w)%R].
Proof.
move=> /xfiniteP[x /xintegral_version[g [mg fg _] gx]].
have ig : mu.-integrable setT g.
  apply/integrableP; split => //; rewrite -/(abse \o g) fune_abse ge0_integralD//;
    do ?[by move=> *; exact: funepos_ge0|by move=> *; exact: funeneg_ge0|
         exact: measurable_funepos|exact: measurable_funeneg].
  have : \int[mu]_w g w \is a fin_num by rewrite -gx.
  rewrite [X in X \is a _]integralE; move: (\int[mu]_w g^\+ w) (\int[mu]_w g^\- w) => p n.
  by rewrite fin_numB -fin_numD ltey_eq => ->.
have mr : measurable_fun setT (fine \o g) by exact: measurableT_comp.
have gr : {ae mu, forall w, g w = (fine (g w))%:E}.
  by apply: filterS (integrable_ae measurableT ig) => w /(_ I)/fineK ->.
have ir : mu.-integrable setT (EFin \o (fine \o g)).
  apply: le_integrable ig => //; first exact/measurable_EFinP.
  by move=> w _ /=; case: (g w) => //=; rewrite leey.
have fr : {ae mu, forall w, f w = fin (fine (g w))} by apply: filterS2 fg gr => w -> <-.
exists (fine \o g); split => //.
by rewrite (xintegral_ae fr) xintegral_integrable// /Rintegral fineK//; exact: integral_fune_fin_num.
Qed.
End Integral.

Section Described.
Context {R : realType} {d} {T : measurableType d}.
Lemma meas_ext (mu nu : meas R T) : (forall A, measurable A -> mu A = nu A) -> mu = nu.
Proof.
move=> agree; have : mass mu = mass nu.
  by apply/funext => A; have [/agree//|mA] := EM (measurable A); rewrite !mass_elsewhere.
by case: mu nu {agree} => m ? ? ? ? ? [n ? ? ? ? ?] /= mn; subst n; f_equal; exact: Prop_irrelevance.
Qed.
Lemma measure_withE (m : {measure set T -> \bar R}) : sigma_finite setT m ->
  forall A, measurable A -> measure_with m A = m A.
Proof. by move=> /meas_exists/getPex. Qed.
Lemma point_massE A : measurable A -> (point : meas R T) A = \d_point A.
Proof. by rewrite /point /= /some_meas; case: cid => /= mu; apply. Qed.
Lemma point_probability : xis_probability (point : meas R T).
Proof. by rewrite /xis_probability point_massE// diracT. Qed.
Lemma distribution_with_probability (m : set T -> \bar R) : xis_probability (distribution_with m).
Proof. by rewrite /distribution_with /xite; case: pselect => // ?; exact: point_probability. Qed.
Lemma distribution_withE (m : {measure set T -> \bar R}) : m setT = 1%E ->
  forall A, measurable A -> distribution_with m A = m A.
Proof.
move=> m1; have sm : sigma_finite setT m by exists (fun=> setT) => [|_]; rewrite ?bigcup_const// m1 ltry.
by move=> A mA; rewrite /distribution_with xiteT /xis_probability measure_withE.
Qed.
End Described.

Lemma image_lawE {R : realType} {d e} {T : measurableType d} {U : measurableType e} (P : meas R T) (X : T -> U) :
  xis_probability P -> xmeasurable X -> forall B, measurable B -> image_law P X B = P (X @^-1` B).
Proof. by move=> P1 mX; apply: (@distribution_withE _ _ _ (pushforward P mX)). Qed.
