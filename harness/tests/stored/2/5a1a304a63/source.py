print(min(8, int(input())))
