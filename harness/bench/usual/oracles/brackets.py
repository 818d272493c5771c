def is_balanced(text):
    while "()" in text or "[]" in text:
        text = text.replace("()", "").replace("[]", "")
    return not text


for _ in range(int(input())):
    n = int(input())
    text = input()
    print(max(j - i for i in range(n) for j in range(i, n + 1) if is_balanced(text[i:j])))
