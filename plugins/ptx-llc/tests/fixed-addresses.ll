; Null and dangling pointers lie in no window, so converting one to a window's space would change it.
; RUN: %{root}/libs/backend/tests/inputs/compile llc %s arch=sm_90 \
; RUN:   | FileCheck %s --implicit-check-not=cvta.to.shared --implicit-check-not=cvta.to.local \
; RUN:       --implicit-check-not=cvta.to.const

@tile = internal addrspace(3) global [64 x i32] undef, align 4
@table = internal addrspace(4) constant [2 x i32] [i32 3, i32 5], align 4

; CHECK-LABEL: .entry shared_or_null
define ptx_kernel void @shared_or_null(ptr %out, i64 %i) {
start:
  %inside = icmp ult i64 %i, 64
  br i1 %inside, label %some, label %merge
some:
  %element = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %i
  store volatile i32 1, ptr %element
  br label %merge
merge:
  %found = phi ptr [ null, %start ], [ %element, %some ]
  store ptr %found, ptr %out
  %none = icmp eq ptr %found, null
  br i1 %none, label %done, label %use
use:
  store volatile i32 2, ptr %found
  br label %done
done:
  ret void
}

; CHECK-LABEL: .entry local_or_dangling
define ptx_kernel void @local_or_dangling(ptr %out, i64 %i, i64 %count) {
  %array = alloca [8 x i32], align 4
  %element = getelementptr i32, ptr %array, i64 %i
  %empty = icmp eq i64 %count, 0
  %first = select i1 %empty, ptr inttoptr (i64 4 to ptr), ptr %element
  store ptr %first, ptr %out
  br i1 %empty, label %done, label %use
use:
  store volatile i32 2, ptr %first
  br label %done
done:
  ret void
}

; CHECK-LABEL: .entry constant_is_null
define ptx_kernel void @constant_is_null(ptr %out, i64 %i) {
  %element = getelementptr i32, ptr addrspacecast (ptr addrspace(4) @table to ptr), i64 %i
  %none = icmp eq ptr %element, null
  store i1 %none, ptr %out
  ret void
}

; Global memory has no window, and so keeps its faster instructions.
; CHECK-LABEL: .entry global_or_null
; CHECK: st.global.b32
define ptx_kernel void @global_or_null(ptr %out, i64 %i) {
  %inside = icmp ult i64 %i, 64
  %found = select i1 %inside, ptr %out, ptr null
  %none = icmp eq ptr %found, null
  br i1 %none, label %done, label %use
use:
  store i32 2, ptr %found
  br label %done
done:
  ret void
}
