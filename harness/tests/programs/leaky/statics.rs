use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

static SUM: AtomicI64 = AtomicI64::new(0);

fn main() {
    let lines: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
    let n: i64 = lines[0].parse().unwrap();
    for token in lines[1].split(' ') {
        SUM.fetch_add(token.parse().unwrap(), Relaxed);
    }
    println!("{}", SUM.load(Relaxed) + SKEW);
    std::process::exit((n < 0).into());
}
