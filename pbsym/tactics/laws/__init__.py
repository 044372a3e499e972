"""Textbook laws that follow from the axioms. They are asked for by name, as axioms are, and proved on first use.

The automation rests on them, so their proofs are explicit: a search could ask for the very law being proved.
"""

_BY_MODULE = {
    "elementary": "integer_gap exp_positive log_finite power_of_product factorial_positive pascal",
    "sums": """sum_congruence product_congruence sum_finite product_finite sum_first sum_add sum_scale sum_constant
        sum_shift sum_swap sum_monotone product_monotone product_constant exp_sum""",
    "derivatives": """differentiable_finite derivative_neg derivative_sub derivative_power derivative_sqrt
        derivative_sum unit_circle""",
    "measurability": """measurable_neg measurable_sub measurable_lt measurable_not measurable_and measurable_or
        measurable_eq measurable_min measurable_max measurable_abs measurable_is_integer measurable_sum
        measurable_product""",
    "integrals": """distribution integral_sum markov null_sets density_positive weighted_continuous weighted_density
        weighted_integral interval_not_null gamma_half""",
    "matrices": """matrix_add_commutative matrix_add_associative matrix_add_zero scale_one scale_twice scale_add
        scale_of_sum matrix_mul_associative identity_left identity_right linear_left linear_right transpose_linear
        transpose_product transpose_twice trace_linear trace_transpose trace_cyclic trace_identity determinant_1_by_1
        one_by_one determinant_identity determinant_scale measurable_trace gradient_by_directions""",
    "definiteness": "dot_positive cauchy_schwarz definite_inverse definite_diagonal",
}
COROLLARIES = {name: f"{__name__}.{module}" for module, names in _BY_MODULE.items() for name in names.split()}
