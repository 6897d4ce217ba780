"""Prints a module in which a kernel and an address-taken function both call one of middling size."""

STORES = "\n".join(["  llvm.store volatile %x, %p : i32, !llvm.ptr"] * 200)

print(f"""
llvm.func internal @small(%x: i32) -> i32 {{
  %y = llvm.mul %x, %x : i32
  llvm.return %y : i32
}}

llvm.func internal @medium(%p: !llvm.ptr, %x: i32) {{
{STORES}
  llvm.return
}}

llvm.func internal @by_pointer(%p: !llvm.ptr, %count: i32) {{
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.call @medium(%p, %count) : (!llvm.ptr, i32) -> ()
  llvm.call @medium(%p, %one) : (!llvm.ptr, i32) -> ()
  llvm.br ^loop(%one : i32)
^loop(%i: i32):
  llvm.store volatile %i, %p : i32, !llvm.ptr
  %next = llvm.add %i, %one : i32
  %more = llvm.icmp "ult" %i, %count : i32
  llvm.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return
}}

llvm.func internal @reports(%p: !llvm.ptr) attributes {{no_inline}} {{
  %five = llvm.mlir.constant(5 : i32) : i32
  %square = llvm.call @small(%five) : (i32) -> i32
  llvm.store volatile %square, %p : i32, !llvm.ptr
  llvm.return
}}

llvm.func @kernel(%p: !llvm.ptr, %x: i32) attributes {{nvvm.kernel}} {{
  %three = llvm.mlir.constant(3 : i32) : i32
  %square = llvm.call @small(%x) : (i32) -> i32
  %nine = llvm.call @small(%three) : (i32) -> i32
  llvm.call @medium(%p, %square) : (!llvm.ptr, i32) -> ()
  llvm.call @medium(%p, %nine) : (!llvm.ptr, i32) -> ()
  %address = llvm.mlir.addressof @by_pointer : !llvm.ptr
  llvm.store volatile %address, %p : !llvm.ptr, !llvm.ptr
  %wrong = llvm.icmp "eq" %x, %three : i32
  llvm.cond_br %wrong, ^fail, ^done
^done:
  llvm.return
^fail:
  llvm.call @reports(%p) : (!llvm.ptr) -> ()
  llvm.intr.trap
  llvm.unreachable
}}""")
