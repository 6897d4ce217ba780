; One of each thing that a backend has been known to reject.
@alloc.1 = internal addrspace(1) constant <{ [4 x i8] }> <{ [4 x i8] c"ab\22\5C" }>, align 1
@0 = private constant [3 x i24] [i24 1, i24 2, i24 3]
@empty = internal addrspace(1) global <{}> zeroinitializer, align 4
@packed = internal addrspace(4) constant <{ [1 x i8], ptr, [2 x i8], ptr }> <{ [1 x i8] c"x", ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @alloc.1 to ptr), i64 2), [2 x i8] undef, ptr @"odd..name" }>, align 1
@vtable = internal addrspace(1) constant <{ ptr, ptr, [4 x i8] }> <{ ptr @"odd..name", ptr addrspacecast (ptr addrspace(1) @empty to ptr), [4 x i8] c"tail" }>, align 8
@tile = internal addrspace(3) global [64 x i8] undef, align 16
@dynamic = external addrspace(3) global [0 x i8], align 16

define internal { i8, i8, i8 } @three_bytes([3 x i8] %bytes, { i128, i1 } %pair, half %h) noinline {
  %a = extractvalue [3 x i8] %bytes, 2
  %wide = extractvalue { i128, i1 } %pair, 0
  %high = lshr i128 %wide, 70
  %b = trunc i128 %high to i8
  %c = fptoui half %h to i8
  %r0 = insertvalue { i8, i8, i8 } poison, i8 %a, 0
  %r1 = insertvalue { i8, i8, i8 } %r0, i8 %b, 1
  %r2 = insertvalue { i8, i8, i8 } %r1, i8 %c, 2
  ret { i8, i8, i8 } %r2
}

define internal i24 @"odd..name"(i24 %n, i96 %m) noinline {
  %done = icmp samesign ult i24 %n, 2
  br i1 %done, label %leaf, label %deeper
leaf:
  ret i24 %n
deeper:
  %less = sub nuw i24 %n, 1
  %r = call i24 @"odd..name"(i24 %less, i96 %m)
  %low = trunc i96 %m to i24
  %p = call i24 @llvm.fshl.i24(i24 %r, i24 %low, i24 %n)
  ret i24 %p
}

define ptx_kernel void @awkward(i8 %byte, ptr byval([32 x i8]) align 16 %block, ptr %out, i64 %n, half %h, i128 %w) {
  %slot = alloca [40 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %slot, ptr align 16 %block, i64 31, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %out, ptr align 8 %slot, i64 %n, i1 false)
  call void @llvm.memset.p3.i64(ptr addrspace(3) align 16 @tile, i8 %byte, i64 %n, i1 false)
  store volatile ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %out
  store volatile ptr addrspacecast (ptr addrspace(3) @dynamic to ptr), ptr %out
  store volatile ptr addrspacecast (ptr addrspace(4) @packed to ptr), ptr %out
  %odd_at = getelementptr inbounds nuw [3 x i24], ptr @0, i64 0, i64 %n
  %odd = load i24, ptr %odd_at
  %method_at = getelementptr ptr, ptr addrspace(1) @vtable, i64 %n
  %method = load ptr, ptr addrspace(1) %method_at
  %result = call i24 %method(i24 %odd, i96 5)
  store volatile i24 %result, ptr %out, align 1

  %wide = load i128, ptr %block, align 16
  %frozen = freeze i128 %wide
  %quotient = sdiv i128 %frozen, %w
  %pair = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %quotient, i128 %w)
  %bytes = load [3 x i8], ptr %out
  %three = call { i8, i8, i8 } @three_bytes([3 x i8] %bytes, { i128, i1 } %pair, half %h)
  store volatile { i8, i8, i8 } %three, ptr %out

  %real = sitofp i128 %quotient to float
  %negated = fneg float %real
  %rest = frem float %negated, 3.0
  call void @__nv_sincosf(float %rest, ptr %slot, ptr %out)
  %sine = load float, ptr %slot
  %back = call i128 @llvm.fptoui.sat.i128.f32(float %sine)
  store volatile i128 %back, ptr %out
  %heap = call ptr @malloc(i64 %n)
  %printed = call i32 @vprintf(ptr addrspacecast (ptr addrspace(1) @alloc.1 to ptr), ptr %heap)
  call void @free(ptr %heap)
  switch i128 %back, label %end [ i128 18446744073709551616, label %panic ]
panic:
  call void @llvm.trap()
  unreachable
end:
  ret void
}

declare void @__nv_sincosf(float, ptr, ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @vprintf(ptr, ptr)
