// The host's own `sqrt` is assembly, so libdevice's stands in.
// RUN: %{launch} --set kernel=root --set target=host

unsafe extern "C" {
    safe fn sqrt(x: f64) -> f64;
}

#[cuda_device::kernel]
fn root(out: &mut [f64]) {
    out[0] = sqrt(core::hint::black_box(49.0));
}
