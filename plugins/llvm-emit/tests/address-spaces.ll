; RUN: %{opt} -passes=address-spaces %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global [64 x i8] undef

; CHECK-LABEL: @payload(
; CHECK: %tested = load i32, ptr addrspace(3)
; CHECK: %untested = load i32, ptr %pointer
define i32 @payload(i1 %which, i64 %number) {
entry:
  br i1 %which, label %other, label %merge
other:
  br label %merge
merge:
  %tag = phi i32 [ 1, %entry ], [ 0, %other ]
  %bits = phi i64 [ ptrtoint (ptr addrspacecast (ptr addrspace(3) @tile to ptr) to i64), %entry ], [ %number, %other ]
  %pointer = inttoptr i64 %bits to ptr
  %is_pointer = icmp eq i32 %tag, 1
  br i1 %is_pointer, label %read, label %done
read:
  %tested = load i32, ptr %pointer
  br label %done
done:
  %untested = load i32, ptr %pointer
  ret i32 %untested
}

; CHECK-LABEL: @given_input(
; CHECK: load i32, ptr addrspace(1) {{.*}} !invariant.load
define internal i32 @given_input(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK-LABEL: @given_buffers(
; CHECK: load i32, ptr addrspace(1) %{{[0-9]+}}, align 4{{$}}
define internal i32 @given_buffers(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK-LABEL: @given_both_spaces(
; CHECK: load i32, ptr %p, align 4{{$}}
define internal i32 @given_both_spaces(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK-LABEL: @exported(
; CHECK: load i32, ptr %p, align 4{{$}}
define i32 @exported(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK-LABEL: @kernel(
; CHECK: store i32 1, ptr addrspace(1)
; CHECK: store i32 2, ptr %from_changed
; CHECK: store i32 3, ptr %from_buffer
define ptx_kernel void @kernel(ptr noalias readonly %in, ptr %out, ptr readonly byval([8 x i8]) %fixed, ptr byval([8 x i8]) %changed) {
  call i32 @given_input(ptr %in)
  call i32 @given_buffers(ptr %in)
  call i32 @given_buffers(ptr %out)
  call i32 @given_both_spaces(ptr %in)
  call i32 @given_both_spaces(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  call i32 @exported(ptr %in)
  %from_fixed = load ptr, ptr %fixed
  store i32 1, ptr %from_fixed
  %from_changed = load ptr, ptr %changed
  store i32 2, ptr %from_changed
  %from_buffer = load ptr, ptr %out
  store i32 3, ptr %from_buffer
  ret void
}
