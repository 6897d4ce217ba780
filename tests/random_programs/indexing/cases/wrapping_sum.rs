// libNVVM computed `(at21 + 1) as usize` in 64 bits, though the `i32` wraps. A shorter kernel did not show it.
// shapes: 32x1x1x1 32x1x1x1 64x1x1x1 32x1x2x1
use crate::elements::*;

#[rustfmt::skip]
#[cuda_device::kernel]
#[cuda_device::launch_bounds(64)]
pub fn seed_6163(a: &[u16], b: &[()], p: &mut [u16], n: i32, m: i32, s: i32, o: i32, lo: usize, hi: usize, back: usize, mut out: DisjointSlice<u64>) {
    let tid = thread::threadIdx_x() as usize;
    let threads = (thread::gridDim_x() * thread::blockDim_x()) as usize;
    let me = thread::index_1d().get();
    let share = p.len() / threads;
    let p = &mut p[me * share..][..share];
    static mut SHARED: SharedArray<u16, 64> = SharedArray::UNINIT;
    let (mut acc, mut sum) = (me as u64, 0f32);
    unsafe {
        for i in (tid..64).step_by(thread::blockDim_x() as usize) {
            SHARED[i] = make(i as u64 * 77);
        }
        let at1 = (((tid as u32) as i32) as usize);
        if let Some(v) = p.get_mut(at1) { *v = make(acc); }
        'l4: for i2 in (lo..hi) {
            let at5 = ((i2 - lo) + (hi - i2));
            if at5 < b.len() { acc = acc * 31 + b[at5].word(); }
            'l8: for i6 in (lo..hi) {
                let at9 = me;
                p[at9] = make(acc + fetch(&a[..], (((i2 + back) as u32) as usize)).word());
            }
            let by11 = (i2 + back);
            let by12 = (s as usize);
            'l14: for i10 in (lo..=hi).skip(by11).step_by(by12) {
                acc += b[((i2 as i32) as usize)].word() * p[((((i10 - lo) as i32) + o).min(n) as usize)].word();
                thread::sync_threads();
                SHARED[tid] = make(acc);
                thread::sync_threads();
                acc = acc * 31 + SHARED[(((((tid as u32) as i32) + o) as usize)) % 64].word();
                let (start15, other16, count17) = ((((((i10 - lo) as u32) + (o as u32)) & 7) as usize), ((o as u32) as usize), (m as usize));
                p[start15..][..count17].fill(make(acc));
                let d18 = ((i10 + back) + (hi - i10)) - 2usize;
                if d18 > 0 && d18 + 1 < 5usize {
                    let at19 = (lo + ((m as usize) - 1 - d18)) - 1;
                    if at19 + 1 < a.len() { acc = acc * 31 + a[at19].word(); }
                }
            }
            let d20 = (n - 1 - ((i2 + back) as i32)) * n;
            let at21 = ((me as i32) + o).min(n) * 2 + (lo as i32);
            acc = acc * 31 + b[((at21 + 0) as usize)].word();
            acc = acc * 31 + b[((at21 + 1) as usize)].word();
        }
    }
    acc += sum.to_bits() as u64;
    if let Some(out) = out.get_mut(thread::index_1d()) { *out = acc; }
}
