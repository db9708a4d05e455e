/** The pretrained models of the SPDI codec. */
module org.spdi.dictionaries {
  exports org.spdi.dictionaries;
}
