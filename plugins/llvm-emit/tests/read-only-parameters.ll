; RUN: %{opt} -passes=read-only-parameters %s | FileCheck %s
; RUN: %{opt} -passes='default<O3>' %s | FileCheck %s --check-prefix=O3
; RUN: sed 's/bar.sync 0/griddepcontrol.wait/' %s | %{opt} -passes='default<O3>' | not grep 'ptx_kernel.*noalias'
target triple = "nvptx64-nvidia-cuda"

; CHECK: @reads(ptr noalias readonly align 4 %in, ptr align 4 %out)
; O3-LABEL: @reads(
; O3: = load
; O3-NOT: = load
; O3: ret
define ptx_kernel void @reads(ptr align 4 %in, ptr align 4 %out) "oxide-frozen"="0" {
  %first = load i32, ptr %in
  store i32 %first, ptr %out
  call void asm sideeffect "bar.sync 0;", "~{memory}"()
  fence seq_cst
  %again = load i32, ptr %in
  store i32 %again, ptr %out
  ret void
}

define internal ptr @next(ptr %p) noinline {
  %q = getelementptr i8, ptr %p, i64 4
  ret ptr %q
}

; CHECK: @measures(ptr noalias readonly %in,
define ptx_kernel void @measures(ptr %in, ptr %out) "oxide-frozen"="0" {
  %end = call ptr @next(ptr %in)
  %high = ptrtoint ptr %end to i64
  %low = ptrtoint ptr %in to i64
  %length = sub i64 %high, %low
  store i64 %length, ptr %out
  ret void
}

; CHECK: @writes_to_result(ptr %in)
define ptx_kernel void @writes_to_result(ptr %in) "oxide-frozen"="0" {
  %p = call ptr @next(ptr %in)
  store i32 1, ptr %p
  ret void
}

; CHECK: @counts(ptr align 4 %bins, ptr align 4 %words, ptr noalias readonly %bytes)
define ptx_kernel void @counts(ptr align 4 %bins, ptr align 4 %words, ptr %bytes) "oxide-frozen"="0,1,2" {
  %old = atomicrmw add ptr %bins, i32 1 monotonic
  ret void
}

define internal i32 @poll(ptr %p) noinline {
  %value = load atomic i32, ptr %p monotonic, align 4
  ret i32 %value
}

; CHECK: @watches(ptr %atomic, ptr %volatile, ptr noalias readonly %plain)
define ptx_kernel void @watches(ptr %atomic, ptr %volatile, ptr %plain) "oxide-frozen"="0,1,2" {
  %a = call i32 @poll(ptr %atomic)
  %b = load volatile i32, ptr %volatile
  %c = load i32, ptr %plain
  ret void
}

declare void @elsewhere(ptr)

; CHECK: @escapes(ptr align 2 %stored, ptr align 4 %number, ptr align 8 %assembly, ptr align 16 %passed, ptr align 32 %filled, ptr %out)
define ptx_kernel void @escapes(ptr align 2 %stored, ptr align 4 %number, ptr align 8 %assembly, ptr align 16 %passed,
                                ptr align 32 %filled, ptr %out) "oxide-frozen"="0,1,2,3,4" {
  store ptr %stored, ptr %out
  %address = ptrtoint ptr %number to i64
  %base = ptrtoint ptr %out to i64
  %distance = sub i64 %address, %base
  store i64 %distance, ptr %out
  call void asm sideeffect "", "l"(ptr %assembly)
  call void @elsewhere(ptr %passed)
  call void @llvm.memset.p0.i64(ptr %filled, i8 0, i64 8, i1 false)
  ret void
}
