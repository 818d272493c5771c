text = input()
pieces = (text[start:end] for start in range(len(text)) for end in range(start + 1, len(text) + 1))
print(max(len(piece) for piece in pieces if piece == piece[::-1]))
