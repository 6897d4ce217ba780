"""Prints kernels whose loop loads a batch of values and then adds them up."""


def kernel(name: str, loads: int, call: str = "", attributes: str = "") -> None:
    print(f"define ptx_kernel void @{name}(ptr %in, ptr %out) {attributes} {{\n  br label %loop\nloop:")
    print(f"  %s0 = phi i32 [ 0, %0 ], [ %s{loads}, %loop ]\n  %row = getelementptr i32, ptr %in, i32 %s0")
    for i in range(loads):
        print(f"  %p{i} = getelementptr i32, ptr %row, i32 {32 * i}")
        print(f"  %x{i} = load i32, ptr %p{i}, !invariant.load !{{}}")
    for i in range(loads):
        print(f"  %s{i + 1} = add i32 %s{i}, %x{i}")
    print(f"  {call}\n  store i32 %s{loads}, ptr %out\n  %more = icmp ult i32 %s{loads}, 999")
    print("  br i1 %more, label %loop, label %end\nend:\n  ret void\n}")


kernel("batch", 8)
kernel("few", 7)
kernel("crowded", 48)
kernel("waits", 8, call='call void asm sideeffect "bar.sync 0;", ""() convergent')
kernel("calls", 8, call="call void %out()")
kernel("bounded", 8, attributes='"nvvm.maxntid"="128"')
kernel("trades", 8, call='call void asm sideeffect "setmaxnreg.inc.sync.aligned.u32 232;", ""()')
