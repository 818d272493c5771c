use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let n: i64 = words[0].parse().unwrap();
    let upper = |r: i64, c: i64| (r + c) * (r + c + 1) / 2 + 1 + if (r + c) % 2 == 1 { r } else { c };
    let (mut r, mut c, mut sum) = (0, 0, 1);
    for step in words[2].bytes() {
        r += i64::from(step == b'D') - i64::from(step == b'U');
        c += i64::from(step == b'R') - i64::from(step == b'L');
        sum += if r + c < n { upper(r, c) } else { n * n + 1 - upper(n - 1 - r, n - 1 - c) };
    }
    println!("{sum}");
}
