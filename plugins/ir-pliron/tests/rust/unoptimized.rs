// PTX that was not optimized says so in its manifest, and ptxas then leaves it alone.
// RUN: rm -rf %t && oxide-pipeline run %S/inputs/stages.yaml --set mir.source=%s --out %t --set llc.nvvm_opts=false
// RUN: grep '"unoptimized": true' %t/llc/module.ptx.manifest.json
// RUN: grep '"unoptimized": false' %t/nvvm/module.ptx.manifest.json
// RUN: grep -a -e '-O 0' %t/llc-cubin/module.cubin
// RUN: not grep -a -e '-O 0' %t/nvvm-cubin/module.cubin

#[cuda_device::kernel]
fn double(values: &mut [u32]) {
    values[0] *= 2;
}
