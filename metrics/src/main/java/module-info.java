/** Image quality metrics: PSNR, MS-SSIM, SSIMULACRA 2 and BD-rate. */
module org.spdi.metrics {
  exports org.spdi.metrics;
}
