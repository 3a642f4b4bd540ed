//! Memory follows a file's size, and not the number of its values.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::harness::import_bytes;

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: both calls go on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (held, most) = HELD.get();
        let held = held + layout.size() as isize;
        HELD.set((held, most.max(held)));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let (held, most) = HELD.get();
        HELD.set((held - layout.size() as isize, most));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn a_flood_of_small_values_takes_a_few_times_its_size() {
    let places = [
        r#"{"messages":[{"role":"user","content":"Hi","unread":[FLOOD]}]}"#,
        r#"{"messages":[{"role":"user","content":"Hi"},FLOOD]}"#,
        r#"{"messages":[{"role":"user","content":["Hi",FLOOD]}]}"#,
        r#"{"messages":[{"role":"assistant","content":"Hi","tool_calls":[FLOOD]}]}"#,
        r#"{"messages":[{"role":"assistant","content":"Hi","tool_calls":[{"name":"a","args":[FLOOD]}]}]}"#,
        r#"{"chat_messages":[{"sender":"human","text":"Hi"},FLOOD]}"#,
        r#"{"messages":[{"versions":[{"role":"user","content":"Hi"},FLOOD]}]}"#,
        r#"{"chat":{"messages":[{"role":"user","content":"Hi","files":[FLOOD]}]}}"#,
        r#"{"mapping":{"a":{"children":[FLOOD],"message":{"author":{"role":"user"},"content":{"parts":["Hi"]}}}}}"#,
    ];
    for place in places {
        for value in ["0", "{}", r#"{"a":0}"#] {
            let file = place.replace("FLOOD", &vec![value; 100_000 / (value.len() + 1)].join(","));
            HELD.set((0, 0));
            assert_eq!(import_bytes(&file).chats.len(), 1, "{place}");
            let most = HELD.get().1;
            assert!(most < 10 * file.len() as isize, "{most} bytes for {value} in {place}");
        }
    }
}
