<tool id="recombtools_fasta_to_features" name="Sequence features" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>for predicting meiotic hotspots</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="about">
        <edam_operation>operation_0236</edam_operation>
    </expand>
    <command detect_errors="exit_code"><![CDATA[
        @FUNCTIONS@
        fasta-to-features @ROWS@
        #if $model.source == 'chosen'
            #for $family in $model.features.value
                --features '$family'
            #end for
        #else
            --model $model_name($model)
        #end if
        -o '$table'
        @THREADS@
    ]]></command>
    <inputs>
        <expand macro="rows"/>
        <conditional name="model">
            <param name="source" type="select" label="Which features">
                <option value="chosen" selected="true">Those that I choose</option>
                <option value="pstnp-svm">Those that the shipped pstnp-svm has learnt</option>
                <option value="history">Those that a model of mine has learnt</option>
            </param>
            <when value="chosen">
                <expand macro="features"/>
            </when>
            <when value="pstnp-svm"/>
            <when value="history">
                <expand macro="model_file"/>
            </when>
        </conditional>
    </inputs>
    <outputs>
        <data name="table" format="tabular" label="${tool.name} on ${on_string}: features"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <conditional name="rows">
                <param name="kind" value="sequences"/>
                <param name="file" value="hot.fa" ftype="fasta"/>
            </conditional>
            <conditional name="model">
                <param name="source" value="chosen"/>
                <param name="features" value_json='["gapdi:0,1", "nc"]'/>
            </conditional>
            <output name="table">
                <assert_contents>
                    <has_n_columns n="37"/>
                    <has_text text="gap1_TT"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Writes a table with a row for each sequence and a column for each feature, such as the frequency of a dinucleotide.
Unknown bases are left out of the counts.

Make one table of hot and one of cold sequences, and give both to **Train a model** or **Evaluate**. Features that are
learnt from labels (position-specific propensities) cannot go that way, since they would inflate the accuracy: give
those tools the sequences instead.

@BREAKS@
    ]]></help>
    <expand macro="citations"/>
</tool>
