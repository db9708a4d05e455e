/** The SPDI encoder and decoder, over planar samples and without AWT. */
@SuppressWarnings("module") // The targets of the qualified exports are compiled later.
module org.spdi.codec {
  requires org.spdi.dictionaries;
  requires static org.jspecify;

  exports org.spdi.codec;
  exports org.spdi.codec.picture;
  exports org.spdi.codec.work;
  exports org.spdi.codec.internal.mapping to
      org.spdi.convert;
  exports org.spdi.codec.internal.mapping.analysis to
      org.spdi.convert;
  exports org.spdi.codec.internal.metadata to
      org.spdi.convert,
      org.spdi.imageio;
  exports org.spdi.codec.internal.pixel to
      org.spdi.convert,
      org.spdi.imageio;
  exports org.spdi.codec.internal.section to
      org.spdi.convert;
  exports org.spdi.codec.internal.task to
      org.spdi.imageio;
}
