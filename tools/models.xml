<tool id="recombtools_models" name="Describe models" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of meiotic hotspots: purpose, training data and accuracy</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="about">
        <edam_operation>operation_0335</edam_operation>
    </expand>
    <command detect_errors="exit_code"><![CDATA[
        @FUNCTIONS@
        recombtools models
        #if $file
            '$file'
        #end if
        > '$summary'
    ]]></command>
    <inputs>
        <param name="file" type="data" format="zip" optional="true" label="Model file" help="Leave empty to describe the shipped models."/>
    </inputs>
    <outputs>
        <data name="summary" format="txt" label="${tool.name}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <output name="summary">
                <assert_contents>
                    <has_text text="yeast-orf"/>
                    <has_text text="average precision"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Says what a model is for, which data it learnt from, and how accurate it was on data that it had not seen.

@BREAKS@
    ]]></help>
    <expand macro="citations"/>
</tool>
