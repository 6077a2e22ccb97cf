import sys

rows = [line.split("#")[0].split() for line in sys.stdin]
voxels = [[int(n) for n in row] for row in rows if row]
bot = [0, 0, 0]


def fly(axis: int, goal: int) -> None:
    while bot[axis] != goal:
        move = [0, 0, 0]
        move[axis] = max(-15, min(15, goal - bot[axis]))
        bot[axis] += move[axis]
        print("SMove", *move)


print("Flip")
for x, y, z in sorted(voxels, key=lambda voxel: voxel[1]):
    fly(1, y + 1)  # Stay above all that is built.
    fly(0, x)
    fly(2, z)
    print("Fill 0 -1 0")
for axis in (0, 2, 1):
    fly(axis, 0)
print("Flip\nHalt")
