//! Futures polled by hand: captures, locals kept across awaits, nesting, and a drop halfway through.

use core::cell::Cell;
use core::pin::{Pin, pin};
use core::task::{Context, Poll, Waker};

struct Pause(u8);

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        self.0 = self.0.saturating_sub(1);
        if self.0 == 0 { Poll::Ready(()) } else { Poll::Pending }
    }
}

struct Guard<'a>(&'a Cell<u64>, u64);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.set(digest!(self.0.get(), self.1));
    }
}

async fn inner(log: &Cell<u64>, small: u8, wide: u128) -> (u8, u128) {
    let _guard = Guard(log, small.into());
    let kept = [small, 1, 2];
    let borrowed = &kept[usize::from(small % 3)];
    Pause(small % 4).await;
    (*borrowed, wide.rotate_left(9))
}

/// Polls at most `limit` times.
#[inline(never)]
fn drive(mut future: Pin<&mut dyn Future<Output = u64>>, limit: u64) -> Option<u64> {
    (0..limit).find_map(|_| match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => Some(value),
        Poll::Pending => None,
    })
}

async fn twice(step: impl AsyncFn(u16) -> u64) -> u64 {
    digest!(step(1).await, step(2).await)
}

async fn once(step: impl AsyncFnOnce(u16) -> u64) -> u64 {
    step(3).await
}

pub fn run(x: u64) -> u64 {
    let log = Cell::new(0);
    let step = async |n: u16| {
        Pause(2).await;
        x ^ u64::from(n)
    };
    let outer = async {
        let _guard = Guard(&log, 1000);
        digest!(inner(&log, x as u8, u128::from(x) << 60).await, twice(step).await, once(step).await)
    };
    let result = drive(pin!(outer), (x >> 8) % 10);
    digest!(result, log.get())
}
