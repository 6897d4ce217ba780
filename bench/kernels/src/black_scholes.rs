//! Prices of European options.

use cuda_device::{DisjointSlice, kernel, thread};

/// The normal distribution function, by formula 26.2.17 of Abramowitz and Stegun.
fn normal_cdf(d: f32) -> f32 {
    const COEFFICIENTS: [f32; 5] = [1.330_274_5, -1.821_255_9, 1.781_477_9, -0.356_563_78, 0.319_381_53];
    let t = 1.0 / (1.0 + 0.231_641_9 * d.abs());
    let polynomial = COEFFICIENTS.into_iter().reduce(|sum, c| sum * t + c).unwrap() * t;
    let tail = 0.398_942_3 * (-0.5 * d * d).exp() * polynomial;
    if d > 0.0 { 1.0 - tail } else { tail }
}

#[kernel]
pub fn black_scholes(
    rate: f32,
    volatility: f32,
    spots: &[f32],
    strikes: &[f32],
    years: &[f32],
    mut calls: DisjointSlice<f32>,
    mut puts: DisjointSlice<f32>,
) {
    let i = thread::index_1d().get();
    let (Some(call), Some(put)) = (calls.get_mut(thread::index_1d()), puts.get_mut(thread::index_1d()))
    else {
        return;
    };
    let (spot, strike, time) = (spots[i], strikes[i], years[i]);
    let spread = volatility * time.sqrt();
    let d1 = ((spot / strike).ln() + (rate + 0.5 * volatility * volatility) * time) / spread;
    let (n1, n2) = (normal_cdf(d1), normal_cdf(d1 - spread));
    let discounted = strike * (-rate * time).exp();
    *call = spot * n1 - discounted * n2;
    *put = discounted * (1.0 - n2) - spot * (1.0 - n1);
}
