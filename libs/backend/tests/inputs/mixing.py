"""mixing.py ROUNDS ROTATIONS: a kernel of rounds, each with that many rotations and a sum of three terms."""

import sys

rounds, rotations = map(int, sys.argv[1:])
print("define ptx_kernel void @mix(ptr %out, i32 %x0, i32 %key) {")
for i in range(rounds):
    mixed = f"%x{i}"
    for by in range(1, rotations + 1):
        print(f"  %r{i}.{by} = call i32 @llvm.fshl.i32(i32 %x{i}, i32 %x{i}, i32 {by})")
        print(f"  %m{i}.{by} = xor i32 {mixed}, %r{i}.{by}")
        mixed = f"%m{i}.{by}"
    print(f"  %s{i} = add i32 {mixed}, %key\n  %x{i + 1} = add i32 %s{i}, %x{i}")
print(f"  store i32 %x{rounds}, ptr %out\n  ret void\n}}")
