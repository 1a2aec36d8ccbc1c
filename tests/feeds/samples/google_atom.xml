<?xml version="1.0"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:g="http://base.google.com/ns/1.0">
  <title>Norde</title>
  <entry>
    <id>tag:shop.example,2024:1</id>
    <g:id>00123</g:id>
    <title>Wool hat</title>
    <summary>Warm, soft &amp; café brown.</summary>
    <link href="https://shop.example/hat"/>
    <g:condition>new</g:condition>
  </entry>
  <entry>
    <g:id>00124</g:id>
    <title>Tin mug</title>
  </entry>
</feed>
