//! The browser's own mathematics, in place of the standard library's, which is a tenth of the page.
//!
//! Only art and sound use these. The game is all integers, so its runs are the same everywhere.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn math_sin(x: f64) -> f64;
    safe fn math_cos(x: f64) -> f64;
    safe fn math_exp(x: f64) -> f64;

    safe fn math_tanh(x: f64) -> f64;
}

/// Defines the C functions that the compiler calls for `f32::sin` and the like.
macro_rules! provide {
    ($($name:ident($kind:ty) = $function:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(x: $kind) -> $kind {
            $function(f64::from(x)) as $kind
        }
    )*};
}

provide! {
    sin(f64) = math_sin;
    sinf(f32) = math_sin;
    cosf(f32) = math_cos;
    expf(f32) = math_exp;
    exp2f(f32) = |x| math_exp(x * std::f64::consts::LN_2);

    tanhf(f32) = math_tanh;
}
