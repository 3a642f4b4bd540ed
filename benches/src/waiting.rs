//! Whether summaries prepared between turns spare the person the wait. Time runs fifty times too fast.

use std::time::Duration;

use strict_provider::Reply;
use throughline_engine::api::{Activity, CheckpointKind, Event};

use crate::Outcome;
use crate::bench::{Bench, report_share};
use crate::prose::Prose;

const TURNS: usize = 300;
const MILLISECONDS_TO_A_SECOND: f64 = 20.0;
const PASS_SECONDS: f64 = 20.0;
/// Reading a reply and typing the next message. Many pauses are shorter than a pass.
const PAUSE_SECONDS: std::ops::Range<f64> = 5.0..60.0;

pub async fn run() -> Outcome {
    let mut prose = Prose::new();
    let bench = Bench::start(8_192, 1_024)?;
    bench.provider.clear_script();
    let delay_ms = (PASS_SECONDS * MILLISECONDS_TO_A_SECOND) as u64;
    bench.provider.script(Reply { delay_ms, ..Reply::filling(0.98).for_summary().always() });
    let session = bench.new_chat().await?;
    let mut events = bench.engine.subscribe();
    let (mut compactions, mut waits) = (0, 0);
    for _ in 0..TURNS {
        bench.provider.script(Reply::text(prose.text(160)));
        bench.send(&session, prose.text(30)).await?;
        // A turn shows this activity whenever it runs a pass, or waits for one that is running.
        let mut waited = false;
        while let Ok(event) = events.try_recv() {
            waited |=
                matches!(event, Event::ActivityChanged { activity: Some(Activity::Compacting { .. }), .. });
            compactions += u32::from(matches!(event, Event::Compacted { kind: CheckpointKind::Auto, .. }));
        }
        waits += u32::from(waited);
        let pause = PAUSE_SECONDS.start + prose.chance() * (PAUSE_SECONDS.end - PAUSE_SECONDS.start);
        tokio::time::sleep(Duration::from_millis((pause * MILLISECONDS_TO_A_SECOND) as u64)).await;
    }
    bench.engine.shut_down().await;
    println!("{TURNS} turns, {compactions} automatic compactions, {waits} with a wait");
    report_share("Share with no wait", 1.0 - f64::from(waits) / f64::from(compactions), 0.95);
    Ok(())
}
