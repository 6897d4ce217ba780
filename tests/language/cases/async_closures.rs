//! Async closures that borrow, lend and consume their captures, through each of the traits that call them.

use crate::support::mix;
use core::pin::pin;
use core::task::{Context, Poll, Waker};

fn finish<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
}

async fn pause() {
    let mut paused = false;
    core::future::poll_fn(
        |_| if core::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
    .await
}

async fn shared(f: impl AsyncFn(u64, u8) -> u64) -> u64 {
    f(f(1, 2).await, 3).await
}
async fn exclusive(mut f: impl AsyncFnMut(u64)) {
    f(4).await;
    f(5).await;
}
async fn once(f: impl AsyncFnOnce(u64, u8) -> u64) -> u64 {
    f(6, 7).await
}
fn plain<F: Future<Output = u64>>(f: impl Fn(u64) -> F) -> u64 {
    finish(f(8))
}
async fn item(a: u64, b: u8) -> u64 {
    mix(a, b)
}

pub fn run(x: u64) -> u64 {
    let table = [x, !x, x >> 3];
    let owning = async move |a: u64, b: u8| {
        pause().await;
        mix(a, table[usize::from(b) % 3])
    };
    let mut total = x;
    finish(exclusive(async |a| {
        total = mix(total, a);
        pause().await;
        total ^= a;
    }));
    let (tag, small) = (x as u8, x as u16);
    let mixed = async move |a: u64, b: u8| digest!(tag, a, x, small, b);
    digest!(
        finish(shared(&owning)),
        finish(once(owning)),
        finish(once(mixed)),
        finish(shared(async |a, b| digest!(a, b, x))),
        finish(shared(item)),
        plain(async |a| mix(a, x)),
        total
    )
}
