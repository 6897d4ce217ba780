#pragma once

/// Each kernel but `nothing` takes a pointer to words, and a number.
inline constexpr const char* kernels = R"(
.version 8.0
.target sm_100
.address_size 64
.visible .global .align 4 .u32 table[2] = {5, 6};
.extern .shared .align 4 .b8 dynamic[];

.entry nothing() { ret; }
.entry add(.param .u64 words, .param .u32 n) {
  .reg .b64 p; .reg .b32 r;
  ld.param.u64 p, [words]; ld.param.u32 r, [n];
  red.global.add.u32 [p], r;
  ret;
}
.entry add_table(.param .u64 words, .param .u32 n) {
  .reg .b64 p; .reg .b32 r;
  ld.param.u64 p, [words]; ld.global.u32 r, [table+4];
  red.global.add.u32 [p], r;
  ret;
}
.entry cluster_size(.param .u64 words, .param .u32 n) .explicitcluster {
  .reg .b64 p; .reg .b32 r;
  ld.param.u64 p, [words]; mov.u32 r, %cluster_nctarank;
  st.global.u32 [p], r;
  ret;
}
.entry share(.param .u64 words, .param .u32 n) {
  .reg .b32 r<3>;
  ld.param.u32 r0, [n]; mov.u32 r1, dynamic; add.u32 r1, r1, r0; mov.u32 r2, %tid.x;
  st.shared.u32 [r1], r2;
  ret;
}
.entry spin(.param .u64 words, .param .u32 n) {
  .reg .b64 p;
  ld.param.u64 p, [words];
again:
  red.global.add.u32 [p], 1;
  bra again;
}
.entry stop(.param .u64 words, .param .u32 n) { trap; }
.entry unknown(.param .u64 words, .param .u32 n) { frobnicate.u32; ret; }
.entry at_most_64(.param .u64 words, .param .u32 n) .maxntid 64 { ret; }
.entry just_8x4(.param .u64 words, .param .u32 n) .reqntid 8, 4 { ret; }
.entry pairs(.param .u64 words, .param .u32 n) .explicitcluster .reqnctapercluster 2 { ret; }
)";
