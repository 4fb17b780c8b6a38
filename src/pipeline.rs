//! Work on two threads, with results in order.

use std::sync::mpsc;

use anyhow::{Result, anyhow};

const WORKERS: usize = 2;
/// Bounds the memory in use, while leaving each worker a job in hand.
const IN_FLIGHT: usize = 2 * WORKERS;

/// Calls `work` on each input on other threads. `produce` and `consume` run on this one.
pub fn map_in_order<In: Send, Out: Send>(
    mut produce: impl FnMut() -> Result<Option<In>>,
    work: impl Fn(In) -> Out + Sync,
    mut consume: impl FnMut(Out) -> Result<()>,
) -> Result<()> {
    let stopped = || anyhow!("un hilo de trabajo se detuvo");
    std::thread::scope(|scope| {
        let mut lanes = Vec::new();
        for _ in 0..WORKERS {
            let ((to_worker, inputs), (to_caller, outputs)) = (mpsc::channel(), mpsc::channel());
            let work = &work;
            let run = move || {
                inputs
                    .into_iter()
                    .all(|input| to_caller.send(work(input)).is_ok())
            };
            std::thread::Builder::new().spawn_scoped(scope, run)?;
            lanes.push((to_worker, outputs));
        }
        let (mut sent, mut received, mut exhausted) = (0, 0, false);
        while !exhausted || received < sent {
            if exhausted || sent - received == IN_FLIGHT {
                consume(lanes[received % WORKERS].1.recv().map_err(|_| stopped())?)?;
                received += 1;
            } else if let Some(input) = produce()? {
                lanes[sent % WORKERS].0.send(input).map_err(|_| stopped())?;
                sent += 1;
            } else {
                exhausted = true;
            }
        }
        Ok(())
    })
}
